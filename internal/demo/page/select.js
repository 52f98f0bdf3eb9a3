// A select of any kind, in a message or in a box.

/** @import {Component, Entry} from './types.js' */

import { element } from './dom.js';
import { OPTION, choicesOf } from './grammar.js';
import { emojiNode } from './markdown.js';
import { openMenu } from './menu.js';

/** The kind of option that has the same choices as a user, role or channel select. @type {Record<number, number>} */
const LIKE_OPTION = { 5: OPTION.user, 6: OPTION.role, 8: OPTION.channel };
/** The type of all the demo's channels. */
const TEXT_CHANNEL = 0;

/**
 * @param {Component} select
 * @returns {Entry[]}
 */
function entriesOf({ type, options, channel_types: channelTypes }) {
  if (channelTypes && !channelTypes.includes(TEXT_CHANNEL)) return [];
  return options ?? (choicesOf({ type: LIKE_OPTION[type] }) ?? []).map(({ name, value }) => ({ label: name, value: `${value}` }));
}

/**
 * The values that a select starts with.
 * @param {Component} select
 */
export const defaultsOf = ({ options = [], default_values: ids = [] }) =>
  [...options.filter((option) => option.default).map(({ value }) => value), ...ids.map(({ id }) => id)];

/**
 * Makes button a select. As in Discord, it shows a choice until it is drawn again.
 * @param {HTMLButtonElement} button
 * @param {Component} select
 * @param {(values: string[]) => void} onPick
 */
export function drawSelect(button, select, onPick) {
  const entries = entriesOf(select);
  const title = select.placeholder ?? 'Make a selection';
  /** @param {string[]} picked */
  const show = (picked) => {
    const shown = entries.filter(({ value }) => picked.includes(value));
    const text = shown.map(({ label }) => label).join(', ');
    button.ariaLabel = text ? `${title}: ${text}` : title;
    button.replaceChildren(shown.length === 1 && shown[0].emoji ? emojiNode(shown[0].emoji) : '',
      element('span', { className: text ? 'label' : 'label prompt' }, text || title));
    const offer = { title, entries, picked: shown.map(({ value }) => value), least: select.min_values, most: select.max_values };
    button.onclick = select.disabled ? null : () => openMenu(offer, (values) => {
      show(values);
      onPick(values);
    });
  };
  show(defaultsOf(select));
  return Object.assign(button, { className: 'select', type: 'button', ariaHasPopup: 'dialog', ariaDisabled: String(Boolean(select.disabled)) });
}
