// The switch for the language of the player's Discord app.

/** @import {Person} from './types.js' */

import { setLocale } from './clock.js';
import { byId, element } from './dom.js';
import { attempt, say } from './notice.js';
import { act, player, stage } from './session.js';

const menu = byId('locale', HTMLSelectElement);
/** @type {{person: Person, locale: string} | undefined} */
let shown;

export function drawLocales() {
  menu.append(...stage.languages.map(({ locale, name }) => element('option', { value: locale }, name)));
  menu.onchange = () => attempt(async () => {
    await act('locale', { locale: menu.value }).catch((error) => {
      menu.value = shown?.locale ?? '';
      throw error;
    });
  });
}

/**
 * Shows the player's locale, and says so if they have just switched to it, in this tab or another.
 * @param {string} locale
 */
export function showLocale(locale) {
  menu.value = locale;
  setLocale(locale);
  if (shown?.person === player && shown.locale !== locale) say(`${player.username}’s Discord is now in ${menu.selectedOptions[0].text}.`);
  shown = { person: player, locale };
}
