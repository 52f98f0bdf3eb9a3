// One message in the channel.

/** @import {Embed, Message} from './types.js' */

import { formatTime } from './clock.js';
import { drawControls } from './controls.js';
import { element, opensMember } from './dom.js';
import { inline, markdown } from './markdown.js';
import { apiPath, ownRoles, roleName } from './session.js';

const EPHEMERAL = 1 << 6;
const LOADING = 1 << 7;

/** @param {Embed} embed */
function drawEmbed({ author, title, description, fields = [], footer, color }) {
  const box = element('div', { className: 'embed' },
    author && element('div', { className: 'embed-title' }, author.name),
    title && element('div', { className: 'embed-title', role: 'heading', ariaLevel: '3' }, ...inline(title)),
    description && markdown(description),
    ...fields.map(({ name, value }) => element('div', {}, element('strong', {}, ...inline(name)), markdown(value))),
    footer && element('div', { className: 'subtext' }, footer.text),
  );
  if (color) box.style.borderLeftColor = `#${color.toString(16).padStart(6, '0')}`;
  return box;
}

/** @param {Message} message */
function drawBody(message) {
  if (message.flags & LOADING) return [element('div', { className: 'thinking' }, `${message.author.username} is thinking…`)];
  const files = (message.attachments ?? []).map(({ id, filename, size }) =>
    element('a', { className: 'file', href: apiPath(`files/${message.id}/${id}`), download: filename },
      filename, element('span', { className: 'subtext' }, `${size.toLocaleString('en')} bytes`)));
  return [...(message.content ? [markdown(message.content)] : []), ...files, ...(message.embeds ?? []).map(drawEmbed)];
}

/**
 * Draws what no edit changes, and returns it with a function that paints any version.
 * @param {Message} message
 * @param {() => void} onDismiss
 * @returns {{article: HTMLElement, paint: (version: Message) => void}}
 */
export function messageView({ author, timestamp, flags, interaction_metadata: origin, mention_roles: pinged = [] }, onDismiss) {
  const isPrivate = Boolean(flags & EPHEMERAL);
  const pingsPlayer = pinged.some((role) => ownRoles.includes(role));
  const body = element('div', { className: 'body' });
  const controls = element('div', { className: 'controls' });
  const dismiss = element('button', { className: 'dismiss', onclick: onDismiss }, 'Dismiss message');
  const article = element('article', { className: isPrivate ? 'private' : pingsPlayer ? 'pinged' : '', tabIndex: -1 },
    origin?.name && element('div', { className: 'origin' },
      opensMember(origin.user.id, element('b', {}, origin.user.username)), ' used ',
      element('span', { className: 'mention' }, origin.target_user ? origin.name : `/${origin.name}`)),
    element('img', { className: 'avatar', src: 'icon.svg', alt: '' }),
    element('div', { className: 'byline' },
      element('b', {}, author.username), element('span', { className: 'badge' }, 'APP'),
      element('time', { className: 'subtext', dateTime: timestamp }, formatTime(new Date(timestamp), 't'))),
    body,
    controls,
    pinged.length > 0 && element('div', { className: 'subtext' },
      `This pinged ${pinged.map((role) => `@${roleName(role)}`).join(', ')}${pingsPlayer ? ', and so you' : ''}`),
    isPrivate && element('div', { className: 'subtext' }, 'Only you can see this', dismiss),
  );
  return {
    article,
    paint(version) {
      body.replaceChildren(...drawBody(version));
      drawControls(controls, version);
      // Only a note can be dismissed, so that a slip loses no board.
      dismiss.hidden = Boolean(version.components?.length || version.flags & LOADING);
    },
  };
}
