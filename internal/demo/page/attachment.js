// A chosen file, as the demo takes it.

/** @import {Argument} from './types.js' */

import { OPTION } from './grammar.js';

const LARGEST_FILE = 10 << 20;

/**
 * @param {string} name That of the option or the field.
 * @param {File} file
 * @returns {Promise<Argument>}
 */
export async function attachment(name, file) {
  if (file.size > LARGEST_FILE) throw new Error('Discord takes files of up to 10 MiB.');
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name, type: OPTION.attachment, value: file.name, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')) };
}
