// Starts the page, and wires the demo's own controls: the fold, crowd and suggestions.

/** @import {Person, Place, Suggestion, Update} from './types.js' */

import { clearMessages, focusMessage, revealMessage, showMessages } from './channel.js';
import { singleClick } from './clicks.js';
import { refreshTimestamps, setClock, shortNow } from './clock.js';
import { run, setCommands, type } from './composer.js';
import { byId, element } from './dom.js';
import { drawLocales, showLocale } from './locale.js';
import { setMemberCommands } from './members.js';
import { attempt, listed, say } from './notice.js';
import { drawPeople, markPlayer, showPeople } from './people.js';
import { drawPlaces, showPlaces } from './places.js';
import { STOPPED, act, follow, place, places, player, stage } from './session.js';
import { wireSkips } from './skips.js';

const crowd = byId('crowd', HTMLElement);
const controls = byId('controls', HTMLElement);

function tick() {
  byId('clock', HTMLElement).textContent = shortNow();
  refreshTimestamps();
}

/** @param {Update} update */
function onUpdate(update) {
  setClock(update.now);
  crowd.ariaChecked = String(update.crowd);
  if (update.commands) {
    setCommands(update.commands);
    setMemberCommands(update.member_commands ?? []);
    clearMessages();
    say('');
    showLocale(update.locale);
  }
  showPeople(update);
  showPlaces(update);
  showMessages(update);
  tick();
}

/**
 * @param {Person} person
 * @param {Place} where
 */
function goTo(person, where) {
  const followed = follow(person, where, onUpdate, () => say(STOPPED, 'failure'));
  markPlayer();
  return followed;
}

/**
 * @param {Suggestion} suggestion
 * @param {Place} where Where it is run.
 */
function drawSuggestion(suggestion, where) {
  const { line, about, admin, needs_file: needsFile } = suggestion;
  const onclick = singleClick(() => attempt(async () => {
    const boss = admin && !player.admin && stage.people.find((person) => person.admin);
    if (boss || where !== place) await goTo(boss || player, where);
    if (needsFile) {
      type(`${line} `);
      say(`${boss ? `You are now playing as ${boss.username}, the admin. ` : ''}Choose a file, and press Send.`);
      return;
    }
    const reply = await run(line);
    if (boss) say(`You are now playing as ${boss.username}, the admin.`);
    else if (stage.together.includes(suggestion) && crowd.ariaChecked !== 'true') say('For company, switch on “Others play along”.');
    if (reply) focusMessage(reply);
  }));
  return element('button', { className: 'suggestion', onclick }, element('b', {}, line), element('span', {}, about));
}

/** @param {Suggestion[]} suggestions */
const forChannel = (suggestions) => suggestions.map((suggestion) => drawSuggestion(suggestion, places[0]));

function switchCrowd() {
  return attempt(async () => {
    const { on } = await act('crowd', { on: crowd.ariaChecked !== 'true' });
    say(on ? 'The others will join any co-op, race or party.' : 'The others have stopped playing.');
  });
}

function pressAtOnce() {
  return attempt(async () => {
    const { message, pressed, changed } = await act('burst', {});
    say(`Pressed ${listed(pressed)} at once. The bot answered all six, and turned ${listed(changed) || 'none'}.`);
    revealMessage(message);
  });
}

drawPeople((person) => goTo(person, place));
drawPlaces((where) => where === place || goTo(player, where));
byId('dm-welcome', HTMLElement).append(drawSuggestion(stage.reminder, 'dm'));
byId('together', HTMLElement).append(...forChannel(stage.together));
byId('more', HTMLElement).append(...forChannel(stage.suggestions));
if (stage.kept) byId('keeping', HTMLElement).textContent = 'Your games are kept for next time.';
drawLocales();
wireSkips();
byId('burst', HTMLElement).onclick = singleClick(pressAtOnce);
crowd.onclick = singleClick(switchCrowd);
// On a phone, using a control folds them all away, to show what came of it.
controls.onchange = () => controls.hidePopover();
controls.addEventListener('click', ({ target }) => {
  if (target instanceof Element && target.closest('button, input')) controls.hidePopover();
}, { capture: true });
byId('log', HTMLElement).onclick = ({ target }) => {
  if (target instanceof HTMLButtonElement && target.matches('.command-link')) type(`${target.value} `);
};
// As in Discord, a slash typed anywhere starts a command.
document.onkeydown = (event) => {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || document.activeElement?.matches('#line, dialog *')) return;
  event.preventDefault();
  type('/');
};

await goTo(player, place);
setInterval(tick, 1000);
// On a phone, the focus would raise the keyboard over the panel.
if (!matchMedia('(pointer: coarse)').matches) type('');
