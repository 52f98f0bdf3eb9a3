// The list that a select or a member opens. On a phone it rises from the bottom, as Discord's does.

/** @import {Entry} from './types.js' */

import { byId, element } from './dom.js';
import { emojiNode } from './markdown.js';

const menu = byId('menu', HTMLDialogElement);
const list = byId('menu-options', HTMLElement);
const clear = byId('menu-clear', HTMLButtonElement);
const done = byId('menu-done', HTMLButtonElement);

byId('menu-cancel', HTMLButtonElement).onclick = () => menu.close();
// A click on the backdrop has the dialog itself as its target.
menu.onclick = ({ target }) => target === menu && menu.close();
list.onkeydown = ({ key, target }) => {
  if (!(target instanceof HTMLElement)) return;
  const next = { ArrowUp: target.previousElementSibling, ArrowDown: target.nextElementSibling }[key];
  if (next instanceof HTMLElement) next.focus();
};

/**
 * @param {{title: string, entries: Entry[], picked?: string[], least?: number, most?: number}} offer
 * @param {(values: string[]) => void} onPick As in Discord, it is not called if the choice stays as it was.
 */
export function openMenu({ title, entries, picked = [], least = 1, most = 1 }, onPick) {
  const chosen = new Set(picked);
  /** @param {string[]} values */
  const finish = (values) => {
    menu.close();
    if (values.length !== picked.length || values.some((value) => !picked.includes(value))) onPick(values);
  };
  const options = entries.map(({ label, value, description, emoji }) => {
    const onclick = () => {
      if (most === 1) finish([value]);
      else if (!chosen.delete(value)) chosen.add(value);
      mark();
    };
    return element('button', { className: 'option', value, onclick }, emoji && emojiNode(emoji),
      element('span', {}, element('span', { className: 'label' }, label), description && element('span', { className: 'subtext' }, description)));
  });
  const mark = () => {
    for (const option of options) option.ariaPressed = String(chosen.has(option.value));
    done.disabled = chosen.size < least || chosen.size > most;
  };
  mark();
  byId('menu-title', HTMLElement).textContent = title;
  list.replaceChildren(...options);
  clear.hidden = least > 0 || picked.length === 0;
  clear.onclick = () => finish([]);
  done.hidden = most === 1;
  done.onclick = () => finish([...chosen]);
  menu.showModal();
  options.find(({ value }) => chosen.has(value))?.focus();
}
