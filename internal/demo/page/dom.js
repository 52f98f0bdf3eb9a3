/**
 * Makes an element. Strings become text nodes, so no data is ever read as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string | false | undefined)} children False and undefined are left out.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) {
    if (child) made.append(child);
  }
  return made;
}

/**
 * Makes a click on node open a member's menu.
 * @param {string} id The member's.
 * @param {HTMLElement} node
 */
export function opensMember(id, node) {
  node.classList.add('member');
  node.dataset.member = id;
  return node;
}

/**
 * Finds an element of index.html.
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}
