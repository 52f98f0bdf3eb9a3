// Discord's Markdown, as DOM nodes. Only an https address becomes a link, which opens in a new tab.

/** @import {Emoji} from './types.js' */

import { timestamp } from './clock.js';
import { element, opensMember } from './dom.js';
import { roleName, stage } from './session.js';

/** @param {Emoji} emoji */
export function emojiNode({ id, name }) {
  if (!id) return element('span', { className: 'emoji' }, name);
  return element('img', { className: 'emoji', src: `/emojis/${id}`, alt: name.replaceAll('_', ' ') });
}

/** @param {string} text */
const mention = (text) => element('span', { className: 'mention' }, text);

/** @param {string} text */
function spoiler(text) {
  const cover = element('button', { className: 'spoiler' }, 'Spoiler');
  cover.onclick = () => cover.replaceWith(element('span', { className: 'stamp' }, ...inline(text)));
  return cover;
}

/**
 * A rule for text between two marks. An escaped character never closes it.
 * @param {string} mark A pattern.
 * @param {(text: string) => Node} draw
 * @returns {Rule}
 */
const between = (mark, draw) => [new RegExp(String.raw`${mark}((?:\\[\s\S]|[^\\])+?)${mark}(?!${mark.slice(-2)})`, 'y'), ([, text]) => draw(text)];

/** @typedef {[RegExp, (match: RegExpExecArray) => Node | string]} Rule */

/** The first that matches wins, and the last matches anything. @type {Rule[]} */
const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, ([, character]) => character],
  [/(``?)([\s\S]+?)\1(?!`)/y, ([, , code]) => element('code', {}, code)],
  [/<a?:(\w+):(\d+)>/y, ([, name, id]) => emojiNode({ id, name })],
  [/<t:(-?\d{1,12})(?::([tTdDfFR]))?>/y, ([, seconds, style]) => timestamp(new Date(Number(seconds) * 1000), style ?? 'f')],
  [/<@!?(\d+)>/y, ([, id]) => opensMember(id, mention(`@${stage.people.find((person) => person.id === id)?.username ?? 'unknown-user'}`))],
  [/<@&(\d+)>/y, ([, id]) => mention(`@${roleName(id)}`)],
  [/<#(\d+)>/y, ([, id]) => mention(`#${stage.channels.find((channel) => channel.id === id)?.name ?? 'unknown'}`)],
  [/<(\/[-\w ]+):\d+>/y, ([, line]) => element('button', { className: 'mention command-link', value: line }, line)],
  [/\[([^\]\n]+)\]\(<(https:[^\s>]+)>\)/y, ([, text, href]) => element('a', { href, title: href, target: '_blank', rel: 'noreferrer' }, text)],
  between(String.raw`\*\*`, (text) => element('strong', {}, ...inline(text))),
  between('__', (text) => element('u', {}, ...inline(text))),
  between('~~', (text) => element('s', {}, ...inline(text))),
  between(String.raw`\|\|`, spoiler),
  [/\*(?=\S)((?:\\[\s\S]|[^\\*])+)\*/y, ([, text]) => element('em', {}, ...inline(text))],
  [/\b_((?:\\[\s\S]|[^\\_])+)_\b/y, ([, text]) => element('em', {}, ...inline(text))],
  [/\p{RGI_Emoji}/vy, ([name]) => emojiNode({ name })],
  [/[\p{L} ]+|[\s\S]/uy, ([text]) => text],
];

/** @type {Rule[]} */
const BLOCKS = [
  [/```(?:\w*\n)?([\s\S]+?)\n?```\n?/y, ([, code]) => element('pre', {}, code)],
  [/(#{1,3}) +(.+)\n?/y, ([, marks, text]) => element('div', { className: `heading-${marks.length}`, role: 'heading', ariaLevel: '3' }, ...inline(text))],
  [/-# +(.+)\n?/y, ([, text]) => element('div', { className: 'subtext' }, ...inline(text))],
  [/> (.*)\n?/y, ([, text]) => element('blockquote', {}, ...inline(text))],
  [/[-*] +(.+)\n?/y, ([, text]) => element('div', { className: 'item' }, ...inline(text))],
  [/[\s\S]+?(?:\n(?=#{1,3} |-# |> |[-*] )|(?=```)|$)/y, ([text]) => element('div', {}, ...inline(text))],
];

/**
 * @param {string} text
 * @param {Rule[]} rules
 */
function scan(text, rules) {
  const nodes = [];
  for (let at = 0; at < text.length; ) {
    for (const [pattern, draw] of rules) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (match) {
        at += match[0].length;
        nodes.push(draw(match));
        break;
      }
    }
  }
  return nodes;
}

/**
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export const inline = (text) => scan(text, INLINE);

/** @param {string} text */
export const markdown = (text) => element('div', { className: 'markdown' }, ...scan(text, BLOCKS));
