// Who the visitor is playing as and where, and the connection to the demo on their behalf.

/** @import {Actions, Person, Place, Stage, Update} from './types.js' */

export const STOPPED = 'The demo has stopped. Start it again, and open the address that it prints.';
/** Milliseconds. */
const RECONNECT_PAUSE = 2000;

/** @type {Stage} */
export const stage = await (await fetch('/api/stage')).json();

/** The address names the player and the place, so that each tab keeps its own through a reload. */
const address = new URL(location.href);

/** @type {Person} */
export let player = stage.people.find(({ username }) => username === address.searchParams.get('as')) ?? stage.people[0];

/** The first is where the page opens. @type {Place[]} */
export const places = [...stage.channels.map(({ name }) => name), 'dm'];

export let place = places.find((known) => known === address.searchParams.get('in')) ?? places[0];

/** The IDs of the player's roles. @type {string[]} */
export let ownRoles = [];

/** A role's name, without the @ that everyone's has. @param {string} id */
export const roleName = (id) => stage.roles.find((role) => role.id === id)?.name.replace(/^@/, '') ?? 'unknown-role';

/** The address of something as the player sees it. @param {string} name */
export const apiPath = (name) => `/api/${player.id}/${name}?in=${place}`;

/** @type {WebSocket | undefined} */
let updates;

/**
 * Plays as someone, and follows a place as they see it. The first update has every
 * message, and so has the first after a lost connection.
 * @param {Person} person
 * @param {Place} where
 * @param {(update: Update) => void} onUpdate
 * @param {() => void} onLost
 * @returns {Promise<void>} Settles after the first update.
 */
export function follow(person, where, onUpdate, onLost) {
  player = person;
  place = where;
  address.searchParams.set('as', person.username);
  if (where !== places[0]) address.searchParams.set('in', where);
  else address.searchParams.delete('in');
  history.replaceState(null, '', address);
  updates?.close();
  const socket = new WebSocket(`ws://${location.host}${apiPath('events')}`);
  updates = socket;
  return new Promise((resolve) => {
    socket.onmessage = (event) => {
      /** @type {Update} */
      const update = JSON.parse(event.data);
      ownRoles = update.roles[person.id];
      onUpdate(update);
      resolve();
    };
    socket.onclose = () => {
      if (updates !== socket) return;
      onLost();
      setTimeout(() => updates === socket && resolve(follow(person, where, onUpdate, onLost)), RECONNECT_PAUSE);
    };
  });
}

/**
 * Does something as the player. It rejects with an error that is fit to show.
 * @template {keyof Actions} Name
 * @param {Name} name
 * @param {Actions[Name][0]} request
 * @returns {Promise<Actions[Name][1]>}
 */
export async function act(name, request) {
  const response = await fetch(apiPath(name), { method: 'POST', body: JSON.stringify(request) }).catch(() => {
    throw new Error(STOPPED);
  });
  if (response.ok) return response.json();
  const reason = (await response.text()).trim();
  throw new Error(`${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`);
}
