/** Small helpers for building the interface. */

/** Make an element from `"tag.class.class"`. Attributes that start with "on" are listeners. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

/** Make an element that holds HTML which is clean already. */
export const holding = (selector, html) => Object.assign(h(selector), { innerHTML: html });

export const icon = (classes) => classes && h("i", { class: classes, "aria-hidden": "true" });

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export function select(attributes, labels, chosen) {
  const choices = Object.entries(labels).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", attributes, choices);
}

/** Show a menu of `{label, icon, run}` at a pointer event. */
export function showMenu(event, entries) {
  event.preventDefault();
  document.getElementById("context-menu")?.remove();
  if (!entries.length) return;
  const items = entries.map((entry) =>
    button([icon(entry.icon), game.i18n.localize(entry.label)], entry.run, { class: "context-item", role: "menuitem" }),
  );
  const menu = h("nav", { id: "context-menu", role: "menu", onclick: () => menu.remove() }, items);
  document.body.append(menu);
  const anchor = event.target.getBoundingClientRect();
  menu.style.left = `${Math.min(event.clientX || anchor.left, innerWidth - menu.offsetWidth - 4)}px`;
  menu.style.top = `${Math.min(event.clientY || anchor.bottom, innerHeight - menu.offsetHeight - 4)}px`;
  items[0].focus();
}

addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("#context-menu")) document.getElementById("context-menu")?.remove();
});
