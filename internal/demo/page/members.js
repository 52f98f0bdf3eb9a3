// A member's menu, which has the bot's user commands. A right click opens it, and so does a tap on a name.

/** @import {Entry} from './types.js' */

import { openModal } from './dialog.js';
import { openMenu } from './menu.js';
import { attempt, say } from './notice.js';
import { act, stage } from './session.js';

/** @type {Entry[]} */
let entries = [];

/** @param {Entry[]} offered The user commands that the player may use here. */
export function setMemberCommands(offered) {
  entries = offered;
}

/**
 * @param {string} selector Finds what opens the menu.
 * @returns {(event: MouseEvent) => void}
 */
const openOn = (selector) => (event) => {
  const id = event.target instanceof Element && event.target.closest(selector)?.getAttribute('data-member');
  const member = stage.people.find((person) => person.id === id);
  if (!member) return;
  event.preventDefault();
  if (entries.length === 0) {
    say('The bot has nothing in a member’s menu here.');
    return;
  }
  openMenu({ title: `Apps for ${member.username}`, entries }, ([command]) => attempt(async () => {
    const { modal } = await act('member', { command, target: member.id });
    if (modal) openModal(modal);
  }));
};

document.addEventListener('click', openOn('.member'));
document.addEventListener('contextmenu', openOn('[data-member]'));
