// The list of messages, kept in step with the demo's updates.

/** @import {Update} from './types.js' */

import { formatTime } from './clock.js';
import { byId, element } from './dom.js';
import { messageView } from './message.js';
import { player } from './session.js';

/** How far from the end, in pixels, still counts as reading the latest. */
const NEAR_END = 60;

const scroller = byId('scroller', HTMLElement);
const log = byId('log', HTMLElement);
/** @type {Map<string, ReturnType<typeof messageView>>} */
const views = new Map();
let lastDay = '';

export function clearMessages() {
  views.clear();
  log.replaceChildren();
  lastDay = '';
}

export function scrollToEnd() {
  scroller.scrollTop = scroller.scrollHeight;
}

/** @param {string} timestamp */
function markDay(timestamp) {
  const day = formatTime(new Date(timestamp), 'D');
  if (day !== lastDay) log.append(element('div', { className: 'day' }, day));
  lastDay = day;
}

/** @param {Update} update */
export function showMessages({ order, changed }) {
  let follow = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END || views.size === 0;
  for (const message of changed) {
    let view = views.get(message.id);
    if (!view) {
      view = messageView(message);
      views.set(message.id, view);
      markDay(message.timestamp);
      log.append(view.article);
      follow ||= message.interaction_metadata?.user.id === player.id;
    }
    view.paint(message);
  }
  for (const [id, { article }] of views) {
    if (order.includes(id)) continue;
    article.remove();
    views.delete(id);
  }
  if (follow && changed.length > 0) scrollToEnd();
}

/** Moves the focus to the latest message's first control, if it has one. */
export function focusLatest() {
  const control = log.lastElementChild?.querySelector('.controls :is(button, select)');
  if (control instanceof HTMLElement) control.focus();
}
