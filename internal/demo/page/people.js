// The people whom a visitor can play as, with their roles and unread DMs.

/** @import {Person, Update} from './types.js' */

import { byId, element, opensMember } from './dom.js';
import { player, roleName, stage } from './session.js';

const entries = stage.people.map((person) => ({
  person,
  radio: element('input', { type: 'radio', name: 'player', value: person.username }),
  roles: element('span', { className: 'roles' }),
  unread: element('span', { className: 'unread', hidden: true }),
}));

/** @param {(person: Person) => unknown} onPick */
export function drawPeople(onPick) {
  for (const { person, radio, roles, unread } of entries) {
    radio.onchange = () => onPick(person);
    const entry = element('label', {}, radio,
      element('span', { className: 'avatar', ariaHidden: 'true' }, [...person.username][0]),
      element('span', { className: 'who' },
        element('span', { className: 'name' }, person.username), person.admin && element('span', { className: 'badge' }, 'ADMIN')),
      roles, unread);
    entry.dataset.member = person.id;
    byId('people', HTMLElement).append(entry, opensMember(person.id, element('button', { ariaLabel: `Apps for ${person.username}` }, '⋯')));
  }
}

export function markPlayer() {
  for (const { person, radio } of entries) radio.checked = person === player;
  byId('playing', HTMLElement).textContent = player.username;
}

/**
 * @param {HTMLElement} mark
 * @param {number} count
 */
export function showUnread(mark, count) {
  mark.hidden = count === 0;
  mark.replaceChildren(String(count), element('span', { className: 'spoken' }, ' unread'));
}

/** @param {Update} update */
export function showPeople(update) {
  for (const { person, roles, unread } of entries) {
    roles.textContent = update.roles[person.id].map(roleName).join(', ');
    showUnread(unread, update.unread[person.id]);
  }
}
