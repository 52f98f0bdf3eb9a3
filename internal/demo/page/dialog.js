// The box that a bot can open in answer to a press or a command.

/** @import {Component, Modal, Submission} from './types.js' */

import { attachment } from './attachment.js';
import { byId, element } from './dom.js';
import { markdown } from './markdown.js';
import { attempt } from './notice.js';
import { defaultsOf, drawSelect } from './select.js';
import { act } from './session.js';

const TEXT_INPUT = 4;
const FILE_UPLOAD = 19;
const PARAGRAPH = 2;
const LONGEST_INPUT = 4000;

const dialog = byId('dialog', HTMLDialogElement);
const form = byId('dialog-form', HTMLFormElement);
byId('dialog-cancel', HTMLButtonElement).onclick = () => dialog.close();
// A box can open between the halves of a double click, and the second must leave the focus in its field.
dialog.onmousedown = (event) => {
  if (event.detail > 1 && event.target === dialog) event.preventDefault();
};

/**
 * @param {Component} field
 * @param {Submission['picks']} picks A select keeps its choice here.
 */
function drawField(field, picks) {
  const { custom_id: name, required = true } = field;
  if (field.type === FILE_UPLOAD) return element('input', { name, required, type: 'file', multiple: (field.max_values ?? 1) > 1 });
  if (field.type !== TEXT_INPUT) {
    picks[name] = defaultsOf(field);
    return drawSelect(element('button', { name, ariaRequired: String(required) }), required ? field : { ...field, min_values: 0 }, (values) => {
      picks[name] = values;
    });
  }
  const properties = {
    name,
    required,
    value: field.value ?? '',
    placeholder: field.placeholder ?? '',
    minLength: field.min_length ?? 0,
    maxLength: field.max_length ?? LONGEST_INPUT,
    spellcheck: false,
  };
  if (field.style === PARAGRAPH) return element('textarea', { ...properties, rows: 4 });
  return element('input', { ...properties, autocomplete: 'off' });
}

/** @param {Submission} submission It has the picks, and gets the texts and files. */
async function send(submission) {
  for (const [name, value] of new FormData(form)) {
    // An empty upload gives a file with no name.
    if (typeof value === 'string') submission.values[name] = value;
    else if (value.name) submission.files.push(await attachment(name, value));
  }
  await act('modal', submission);
}

/** @param {Modal} modal */
export function openModal(modal) {
  // A double click asks for two boxes, and the second would wipe what has been typed.
  if (dialog.open) return;
  /** @type {Submission['picks']} */
  const picks = {};
  byId('dialog-title', HTMLElement).textContent = modal.title;
  byId('dialog-fields', HTMLElement).replaceChildren(...modal.components.map((part) => 'content' in part
    ? markdown(part.content)
    : element('label', {}, part.label, part.description && element('span', { className: 'subtext' }, part.description), drawField(part.component, picks))));
  form.onsubmit = (event) => {
    event.preventDefault();
    const unanswered = [...form.querySelectorAll('button')].find(({ name, ariaRequired }) => ariaRequired === 'true' && picks[name].length === 0);
    if (unanswered) {
      unanswered.click();
      return;
    }
    dialog.close();
    attempt(() => send({ custom_id: modal.custom_id, values: {}, picks, files: [] }));
  };
  dialog.showModal();
  const first = form.querySelector('input:not([type="file"]), textarea');
  if (first instanceof HTMLInputElement || first instanceof HTMLTextAreaElement) first.select();
}
