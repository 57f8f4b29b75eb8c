/** Builds the pages from text nodes only, so that a name can never become markup. */

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 */
export function element(tag, properties, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return fill(node, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  return parent;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * Shows a text or an error in an element, or hides the element if there is none.
 * @param {string} id
 * @param {unknown} [message]
 */
export function say(id, message) {
  const textContent = message instanceof Error ? message.message : String(message ?? "");
  Object.assign(byId(id), { textContent, hidden: !textContent });
}

/** @param {string} text */
export const quiet = (text) => element("span", { className: "quiet" }, text);

/**
 * @param {string} text
 * @param {string} [tone]
 * @param {string} [title]
 */
export const badge = (text, tone = "plain", title = "") => element("span", { className: `badge ${tone}`, title }, text);

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString()} ${count === 1 ? one : many}`;

/**
 * An id as a person would write it: "kreuzritter.money" is "Kreuzritter: money".
 * @param {string} id
 */
export const spoken = (id) => id.charAt(0).toUpperCase() + id.slice(1).replace(".", ": ").replaceAll("_", " ");

/** @param {number} time */
export function dayOf(time) {
  return new Date(time).toLocaleDateString([], { weekday: "short", day: "numeric", month: "short", year: "numeric" });
}
