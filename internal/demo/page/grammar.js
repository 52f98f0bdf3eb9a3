// Reads a typed line against the registered commands. A value follows its option's
// name, as in `/dice roll sides:20` or `/dice roll sides 20`, or stands alone and goes to
// an option that takes it.

/** @import {Argument, Choice, Command, Option} from './types.js' */

import { roleName, stage } from './session.js';

export const OPTION = { subcommand: 1, group: 2, string: 3, integer: 4, boolean: 5, user: 6, channel: 7, role: 8, attachment: 11 };

/**
 * Lists what can be run, with subcommands spelled out.
 * @param {Option[]} registered
 * @returns {Command[]}
 */
export function flatten(registered, prefix = '') {
  return registered.flatMap(({ name, description, options = [] }) =>
    options.some(({ type }) => type === OPTION.subcommand || type === OPTION.group)
      ? flatten(options, `${prefix}${name} `)
      : [{ path: prefix + name, description, options }]);
}

/**
 * The values that an option is limited to, if it is.
 * @param {Pick<Option, 'type' | 'choices'>} option
 * @returns {Choice[] | undefined}
 */
export function choicesOf(option) {
  switch (option.type) {
    case OPTION.boolean:
      return ['true', 'false'].map((value) => ({ name: value, value }));
    case OPTION.user:
      return stage.people.map(({ id, username }) => ({ name: `@${username}`, value: id }));
    case OPTION.channel:
      return stage.channels.map(({ id, name }) => ({ name: `#${name}`, value: id }));
    case OPTION.role:
      return stage.roles.map(({ id }) => ({ name: `@${roleName(id)}`, value: id }));
    default:
      return option.choices;
  }
}

/** A name as it is compared. @param {string} text */
export const plain = (text) => text.trim().toLowerCase().replace(/^[@#]/, '');

/**
 * What to send for the text typed, or undefined if the option does not take it.
 * @param {Option} option
 * @param {string} text
 */
export function valueFor(option, text) {
  const choices = choicesOf(option);
  if (choices) return choices.find(({ name, value }) => [name, `${value}`].some((known) => plain(known) === plain(text)))?.value.toString();
  if (option.type === OPTION.integer) return /^-?\d{1,15}$/.test(text) ? text : undefined;
  return option.type === OPTION.string ? text : undefined;
}

/**
 * Whether the text so far is only the start of a choice's name, which the line goes on to spell.
 * @param {Option} option
 * @param {string} text
 * @param {string} rest The line from the start of the text.
 */
const goesOn = (option, text, rest) => option.choices?.some(({ name }) => name.length > text.length && plain(rest).startsWith(plain(name)));

/**
 * Whether the rest of a line starts with a value that the option takes.
 * @param {Option} option
 * @param {string} rest
 */
const startsValue = (option, rest) => valueFor(option, rest.split(/\s/)[0]) !== undefined || goesOn(option, '', rest);

/** @param {Option} option */
const isFreeText = ({ type, choices }) => type === OPTION.string && !choices;

/**
 * @typedef {object} Reading
 * @property {Command} command
 * @property {Map<Option, string>} given The text typed for each option.
 * @property {string[]} stray Words that no option takes.
 * @property {{option: Option, start: number}} [last] The last option, if it was named, and where its value starts.
 */

/**
 * The option for a word with no name. Optional free text takes anything, so it comes last.
 * @param {string} word
 * @param {string} rest The line from the start of the word.
 * @param {Reading} reading
 */
function takerOf(word, rest, { command, given }) {
  const free = command.options.filter((option) => !given.has(option));
  const willing = free.filter((option) => valueFor(option, word) !== undefined);
  return free.find((option) => goesOn(option, word, rest)) ?? willing.find((option) => option.required || !isFreeText(option)) ?? willing.at(0);
}

/**
 * The option that a word names without a colon. A word that can be the text which the
 * command needs, as PUZZLE can be a guess, is taken for that text.
 * @param {string} word
 * @param {string} rest The line from the start of the word.
 * @param {Reading} reading
 */
function namedBy(word, rest, { command, given, last }) {
  if (last && !given.get(last.option)) return undefined;
  const free = command.options.filter((option) => !given.has(option));
  const named = free.find(({ name }) => name === word.toLowerCase());
  if (named && isFreeText(named)) return rest.trim() === word ? undefined : named;
  // Free text can hold an option's name, as `theme:Shoe size` does, unless a value for that option follows.
  if (named && last && isFreeText(last.option) && !startsValue(named, rest.slice(word.length).trim())) return undefined;
  return free.some((option) => option.required && isFreeText(option)) ? undefined : named;
}

/**
 * @param {string} line
 * @param {Command[]} commands
 * @returns {Reading | undefined} Undefined unless the line starts with a whole command.
 */
export function read(line, commands) {
  const words = [...line.matchAll(/\S+/g)];
  const opening = `${words.map(([word]) => word).join(' ').replace(/^\//, '').toLowerCase()} `;
  const command = commands.find(({ path }) => opening.startsWith(`${path} `));
  if (!command) return undefined;

  /** @type {Reading} */
  const reading = { command, given: new Map(), stray: [] };
  const { given } = reading;
  /** The option that further words would add to. @type {Option | undefined} */
  let open;
  for (const { 0: word, index } of words.slice(command.path.split(' ').length)) {
    const ahead = line.slice(index);
    // A choice runs on until it is whole, and named free text until the next name.
    const inChoice = open && !isFreeText(open);
    const bare = inChoice ? undefined : namedBy(word, ahead, reading);
    const named = command.options.find(({ name }) => word.toLowerCase().startsWith(`${name}:`)) ?? bare;
    const taker = !inChoice && !(open && open === reading.last?.option) && takerOf(word, ahead, reading);
    if (bare && ahead === word && bare.type !== OPTION.attachment) {
      reading.stray.push(word);
    } else if (named) {
      open = named;
      given.set(named, word.slice(named.name.length + 1));
      reading.last = { option: named, start: index + named.name.length + 1 };
    } else if (taker) {
      open = taker;
      given.set(taker, word);
      reading.last = undefined;
    } else if (open) {
      given.set(open, `${given.get(open)} ${word}`.trim());
    } else {
      reading.stray.push(word);
    }
    const text = (open && given.get(open)) ?? '';
    const rest = line.slice(index + word.length - text.length);
    if (open && !isFreeText(open) && valueFor(open, text) !== undefined && !goesOn(open, text, rest)) open = undefined;
  }
  return reading;
}

/** @param {Command} command */
export const usage = ({ path, options }) => [`/${path}`, ...options.map(({ name, required }) => (required ? name : `[${name}]`))].join(' ');

/** @param {Option} option */
const wanted = (option) => choicesOf(option)?.map((choice) => choice.name).join(', ') ?? 'a whole number';

/**
 * Says why no option took a word.
 * @param {string} word
 * @param {Reading} reading
 */
function strayComplaint(word, { command, given }) {
  const named = command.options.find(({ name }) => name === word.toLowerCase());
  if (named && !given.has(named)) return `Type a value after “${word}”. It takes ${wanted(named)}.`;
  const filled = named ?? command.options.find((option) => valueFor(option, word) !== undefined);
  if (filled) return `“${word}” would be a second value for ${filled.name}. Keep only one.`;
  return `No option takes “${word}”. The command is ${usage(command)}.`;
}

/**
 * The arguments of a line, less files. It throws an error that says what to mend.
 * @param {Reading} reading
 * @returns {Argument[]}
 */
export function argumentsOf(reading) {
  const { command, given, stray } = reading;
  if (stray.length > 0) throw new Error(strayComplaint(stray[0], reading));
  return command.options.filter(({ type }) => type !== OPTION.attachment).flatMap((option) => {
    const { name, type, required, min_value: least = -Infinity, max_value: most = Infinity } = option;
    const text = given.get(option);
    if (!text && required) throw new Error(`/${command.path} needs ${name}: ${option.description}.`);
    if (!text) return [];
    const value = valueFor(option, text);
    if (value === undefined) throw new Error(`“${text}” will not do for ${name}, which takes ${wanted(option)}.`);
    if (Number(value) < least || Number(value) > most) throw new Error(`${value} will not do for ${name}, which runs from ${least} to ${most}.`);
    return [{ name, type, value }];
  });
}
