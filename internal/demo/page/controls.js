// A message's buttons and selects. An edit changes them in place, so that it takes
// away neither the keyboard's focus nor a click that has begun.

/** @import {Component, Message} from './types.js' */

import { openModal } from './dialog.js';
import { element } from './dom.js';
import { emojiNode } from './markdown.js';
import { attempt } from './notice.js';
import { drawSelect } from './select.js';
import { act } from './session.js';

const BUTTON = 2;
/** @type {Record<number, string>} */
const BUTTON_STYLES = { 1: 'primary', 3: 'success', 4: 'danger' };
/** Steps in rows and columns. @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {HTMLElement} control
 * @param {Message} message
 * @param {Component} component
 * @param {string[]} [values]
 */
function use(control, message, component, values) {
  return attempt(async () => {
    control.ariaBusy = 'true';
    const request = { message: message.id, version: message.version, custom_id: component.custom_id, values };
    const { modal } = await act('component', request).finally(() => (control.ariaBusy = null));
    if (modal) openModal(modal);
  });
}

/**
 * @param {Element | undefined} old
 * @param {Message} message
 * @param {Component} component
 */
function drawControl(old, message, component) {
  const isButton = component.type === BUTTON;
  const button = old instanceof HTMLButtonElement && old.matches('.button') === isButton ? old : element('button', {});
  if (!isButton) return drawSelect(button, component, (values) => use(button, message, component, values));
  button.className = `button ${BUTTON_STYLES[component.style ?? 0] ?? ''}`;
  // A button that is really disabled would drop the focus.
  button.ariaDisabled = String(Boolean(component.disabled));
  button.replaceChildren(component.emoji ? emojiNode(component.emoji) : '', component.label ? element('span', { className: 'label' }, component.label) : '');
  button.onclick = component.disabled ? null : () => use(button, message, component);
  return button;
}

/**
 * Gives parent these children, and leaves alone those that are in their place.
 * @param {Element} parent
 * @param {Element[]} children
 */
function arrange(parent, children) {
  children.forEach((child, i) => {
    const old = parent.children[i];
    if (!old) parent.append(child);
    else if (old !== child) old.replaceWith(child);
  });
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const button = event.target;
  if (!(event.key in ARROWS && button instanceof HTMLButtonElement && button.parentElement?.parentElement)) return;
  const [down, right] = ARROWS[event.key];
  const rows = [...button.parentElement.parentElement.children];
  const column = [...button.parentElement.children].indexOf(button) + right;
  const row = rows[rows.indexOf(button.parentElement) + down];
  // Above the first row is the message, from which the arrows lead to the others.
  const next = row ? row.children[Math.min(column, row.children.length - 1)] : down < 0 && button.closest('article');
  event.preventDefault();
  if (next instanceof HTMLElement) next.focus();
}

/**
 * @param {HTMLElement} area
 * @param {Message} message
 */
export function drawControls(area, message) {
  const hadFocus = area.contains(document.activeElement);
  const rows = (message.components ?? []).map(({ components }, r) => {
    const row = area.children[r] ?? element('div', { className: 'row', onkeydown: moveFocus });
    arrange(row, components.map((component, c) => drawControl(row.children[c], message, component)));
    return row;
  });
  arrange(area, rows);
  if (hadFocus && !area.contains(document.activeElement)) focusControls(area);
}

/**
 * Moves the focus to a message's first control, or to the message if it has none.
 * @param {HTMLElement} area
 */
function focusControls(area) {
  const target = area.querySelector('button') ?? area.closest('article');
  if (target instanceof HTMLElement) target.focus();
}
