// The slash-command box.

/** @import {Argument, Command, Option} from './types.js' */
/** @import {Offer} from './offers.js' */

import { attachment } from './attachment.js';
import { openModal } from './dialog.js';
import { byId, element } from './dom.js';
import { OPTION, argumentsOf, flatten, read } from './grammar.js';
import { attempt, say } from './notice.js';
import { offersFor } from './offers.js';
import { act, place, player } from './session.js';

/** Milliseconds without a key before the bot is asked to autocomplete. */
const TYPING_PAUSE = 150;

const box = byId('line', HTMLInputElement);
const popup = byId('popup', HTMLElement);
const list = byId('offers', HTMLElement);
const picker = byId('file', HTMLInputElement);

/** @type {Command[]} */
let commands = [];
/** @type {Offer[]} */
let offers = [];
/** The offer that Enter takes, or -1 if Enter sends the line. */
let active = -1;
let lastSent = '';
let asking = 0;

/** @param {Option[]} registered The commands that the player may use. */
export function setCommands(registered) {
  commands = flatten(registered);
  box.placeholder = `Commands, as ${player.username}`;
}

/** @param {string} line */
export function type(line) {
  box.value = line;
  box.focus();
  suggest();
}

/** @param {number} index */
function highlight(index) {
  active = index;
  for (const [i, item] of [...list.children].entries()) item.ariaSelected = String(i === index);
  box.setAttribute('aria-activedescendant', list.children[index]?.id ?? '');
  list.children[index]?.scrollIntoView({ block: 'nearest' });
}

/**
 * @param {Offer[]} found
 * @param {boolean} needed
 */
function showOffers(found, needed) {
  offers = found;
  list.replaceChildren(...offers.map(({ label, about, line }, i) =>
    element('li', { id: `offer-${i}`, role: 'option', onclick: () => type(line) }, element('b', {}, label), element('span', {}, about))));
  box.ariaExpanded = String(offers.length > 0);
  highlight(needed && offers.length > 0 ? 0 : -1);
}

function closePopup() {
  clearTimeout(asking);
  popup.hidden = true;
  showOffers([], false);
}

/** @param {Command | undefined} command */
const fileOption = (command) => command?.options.find((option) => option.type === OPTION.attachment);

function suggest() {
  const line = box.value;
  byId('upload', HTMLElement).hidden = !fileOption(read(line, commands)?.command);
  closePopup();
  if (!line.trim()) return;
  say('');
  const { hint, offers: found, needed, ask } = offersFor(line, commands);
  byId('hint', HTMLElement).textContent = hint;
  popup.hidden = false;
  showOffers(found, needed);
  if (!ask) return;
  asking = setTimeout(() => attempt(async () => {
    const answered = await ask();
    if (box.value === line && !popup.hidden) showOffers(answered, false);
  }), TYPING_PAUSE);
}

/**
 * @param {Option | undefined} option
 * @returns {Promise<Argument[]>}
 */
async function chosenFile(option) {
  const file = picker.files?.[0];
  if (option?.required && !file) {
    picker.focus();
    throw new Error(`Choose a file first. ${option.description}.`);
  }
  return option && file ? [await attachment(option.name, file)] : [];
}

/**
 * Runs a line as the player. One that is not valid is refused before it is sent.
 * @param {string} line
 * @param {() => void} [onValid]
 * @returns {Promise<string | undefined>} The ID of the reply, if that is a message.
 */
export async function run(line, onValid) {
  const reading = read(line, commands);
  if (!reading && !line.trim().startsWith('/')) throw new Error('Only slash commands work here, such as /wordle guess crane. Type / to see them all.');
  if (!reading && place === 'dm') throw new Error('This DM has no such command. Type / to see them all; some work only in a server.');
  if (!reading) throw new Error(`${player.username} has no such command. Type / to see them all; some are only for the admin.`);
  const args = argumentsOf(reading);
  const option = fileOption(reading.command);
  if (option) args.push(...(await chosenFile(option)));
  onValid?.();
  const { message, modal } = await act('command', { path: reading.command.path, args });
  if (modal) openModal(modal);
  return message;
}

byId('composer', HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  const line = box.value;
  if (!line.trim()) return;
  closePopup();
  attempt(() => run(line, () => {
    lastSent = line;
    picker.value = '';
    type('');
  }));
};

/** @param {KeyboardEvent} event */
box.onkeydown = (event) => {
  const { key, shiftKey, isComposing } = event;
  if (isComposing) return;
  if (key === 'Escape') closePopup();
  else if (key === 'ArrowUp' && !box.value) type(lastSent);
  else if (key === 'ArrowDown' && offers.length > 0) highlight((active + 1) % offers.length);
  else if (key === 'ArrowUp' && offers.length > 0) highlight((active < 1 ? offers.length : active) - 1);
  else if ((key === 'Enter' || (key === 'Tab' && !shiftKey)) && active >= 0) type(offers[active].line);
  else return;
  event.preventDefault();
};
box.oninput = suggest;
box.onblur = closePopup;
picker.onchange = () => box.focus();

const browse = byId('browse', HTMLButtonElement);
browse.onclick = () => type('/');
// A press on these must not take the focus, which would close the list under it.
for (const part of [popup, browse]) part.addEventListener('mousedown', (event) => event.preventDefault());
