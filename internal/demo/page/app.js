// Starts the page, and wires the demo's own controls: players, clock and suggestions.

/** @import {Person, Suggestion, Update} from './types.js' */

import { clearMessages, focusMessage, scrollToEnd, showMessages } from './channel.js';
import { formatTime, now, refreshTimestamps, setClock } from './clock.js';
import { run, setCommands, type } from './composer.js';
import { byId, element } from './dom.js';
import { attempt, say } from './notice.js';
import { STOPPED, act, follow, player, stage } from './session.js';

/** How many suggestions the welcome has. The sidebar has them all. */
const IN_WELCOME = 3;

const list = new Intl.ListFormat('en-GB');
const radios = new Map(stage.people.map((person) =>
  [person, element('input', { type: 'radio', name: 'player', value: person.username, onchange: () => playAs(person) })]));

function tick() {
  byId('clock', HTMLElement).textContent = `${formatTime(now(), 'D')}, ${formatTime(now(), 't')} UTC`;
  refreshTimestamps();
}

/** @param {Update} update */
function onUpdate(update) {
  setClock(update.now);
  if (update.commands) {
    setCommands(update.commands);
    clearMessages();
    say('');
  }
  showMessages(update);
  tick();
}

/** @param {Person} person */
function playAs(person) {
  for (const [owner, radio] of radios) radio.checked = owner === person;
  return follow(person, onUpdate, () => say(STOPPED, 'failure'));
}

/** @param {Suggestion} suggestion */
function drawSuggestion({ line, about, admin }) {
  const onclick = () => attempt(async () => {
    const boss = admin && !player.admin && stage.people.find((person) => person.admin);
    if (boss) await playAs(boss);
    const reply = await run(line);
    if (boss) say(`You are now playing as ${boss.username}, the admin.`);
    if (reply) focusMessage(reply);
  });
  return element('button', { className: 'suggestion', onclick }, element('b', {}, line), element('span', {}, about));
}

/** @param {number} hours */
function skip(hours) {
  return attempt(async () => {
    const reading = await act('clock', { hours });
    say(`It is now ${formatTime(new Date(reading.now), 'F')} UTC.`);
    scrollToEnd();
  });
}

function pressAtOnce() {
  return attempt(async () => {
    const { pressed, changed } = await act('burst', {});
    say(`Pressed ${list.format(pressed)} at once. The bot answered all six, and turned ${list.format(changed) || 'none'}.`);
  });
}

for (const [{ username, admin }, radio] of radios) {
  byId('people', HTMLElement).append(element('label', {}, radio,
    element('span', { className: 'avatar', ariaHidden: 'true' }, [...username][0]),
    element('span', { className: 'name' }, username), admin && element('span', { className: 'badge' }, 'ADMIN')));
}
byId('channel', HTMLElement).textContent = `# ${stage.channel.name}`;
byId('welcome', HTMLElement).append(...stage.suggestions.slice(0, IN_WELCOME).map(drawSuggestion));
byId('more', HTMLElement).append(...stage.suggestions.map(drawSuggestion));
byId('next-day', HTMLElement).onclick = () => skip(24);
byId('next-hour', HTMLElement).onclick = () => skip(1);
byId('burst', HTMLElement).onclick = pressAtOnce;
byId('log', HTMLElement).onclick = ({ target }) => {
  if (target instanceof HTMLButtonElement && target.matches('.command-link')) type(`${target.value} `);
};
// As in Discord, a slash typed anywhere starts a command.
document.onkeydown = (event) => {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || document.activeElement?.matches('#line, dialog *')) return;
  event.preventDefault();
  type('/');
};

await playAs(player);
setInterval(tick, 1000);
// On a phone, the focus would raise the keyboard over the welcome.
if (!matchMedia('(pointer: coarse)').matches) type('');
