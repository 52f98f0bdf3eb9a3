// The keyboard's way through the channel. As in Discord, Tab visits one message, and the
// arrow keys move between messages.

import { byId } from './dom.js';

const log = byId('log', HTMLElement);

const messages = () => [...log.querySelectorAll('article')];

/**
 * Gives tab stops only to the message that has the focus, or else to the latest.
 * @param {EventTarget | null} [focused]
 */
export function placeTabStops(focused = document.activeElement) {
  const all = messages();
  const current = all.find((message) => focused instanceof Node && message.contains(focused)) ?? all.at(-1);
  for (const message of all) {
    for (const stop of [message, ...message.querySelectorAll('a, button')]) {
      const index = message === current && stop.ariaDisabled !== 'true' ? '0' : '-1';
      if (stop.getAttribute('tabindex') !== index) stop.setAttribute('tabindex', index);
    }
  }
}

log.addEventListener('focusin', ({ target }) => placeTabStops(target));
log.addEventListener('focusout', ({ relatedTarget }) => placeTabStops(relatedTarget));
log.addEventListener('keydown', (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const { target } = event;
  if (!step || !(target instanceof HTMLElement && target.matches('article'))) return;
  event.preventDefault();
  const all = messages();
  all[all.indexOf(target) + step]?.focus();
});
