// The tabs of the channels and the DM, and the switches that make a channel refuse the bot's posts.

/** @import {Place, Update} from './types.js' */

import { singleClick } from './clicks.js';
import { byId, element } from './dom.js';
import { attempt, say } from './notice.js';
import { showUnread } from './people.js';
import { act, place, places, player, stage } from './session.js';

const tabs = places.map((where) => {
  const unread = element('span', { className: 'unread', hidden: true });
  return { where, unread, button: element('button', { id: where }, where === 'dm' ? 'DM' : `# ${where}`, unread) };
});

const switches = stage.channels.map(({ name }) => {
  const button = element('button', { id: `refuse-${name}`, role: 'switch', value: name }, `#${name} refuses posts`);
  button.onclick = singleClick(() => attempt(async () => {
    const { on } = await act('refusal', { channel: name, on: button.ariaChecked !== 'true' });
    say(on ? `The bot can no longer post in #${name}.` : `The bot can post in #${name} again.`);
  }));
  return button;
});

/** @param {(where: Place) => unknown} onPick */
export function drawPlaces(onPick) {
  for (const { where, button } of tabs) button.onclick = () => onPick(where);
  byId('chats', HTMLElement).append(...tabs.map(({ button }) => button));
  byId('tools', HTMLElement).append(...switches);
}

/** @param {Update} update */
export function showPlaces(update) {
  for (const { where, button, unread } of tabs) {
    button.ariaPressed = String(where === place);
    showUnread(unread, update.unread[(stage.channels.find(({ name }) => name === where) ?? player).id]);
  }
  for (const button of switches) button.ariaChecked = String(update.refusing.includes(button.value));
  byId('welcome', HTMLElement).hidden = place !== places[0];
  byId('dm-welcome', HTMLElement).hidden = place !== 'dm';
}
