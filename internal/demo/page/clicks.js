// Double clicks on the page's own controls. Those on the bot's buttons reach the bot, as in Discord.

/** Controls that vanish or are covered when clicked, and leave the pointer over something else. */
const VANISHING = 'dialog button, .dismiss, .select, .member, #fold, :popover-open';

/**
 * A click handler that ignores the second half of a double click.
 * @param {() => unknown} task
 * @returns {(event: MouseEvent) => void}
 */
export const singleClick = (task) => ({ detail: clicks }) => {
  if (clicks < 2) task();
};

let vanished = false;
document.addEventListener('click', (event) => {
  if (event.detail < 2) vanished = event.target instanceof Element && Boolean(event.target.closest(VANISHING));
  else if (vanished) {
    event.stopPropagation();
    event.preventDefault();
  }
}, { capture: true });
