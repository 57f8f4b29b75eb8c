/**
 * Visible text is written in English where it is used. The build collects it into lang/en.json, and any other
 * language file translates it by the same keys.
 */

/**
 * The localisation key of an English text. Foundry reads a dot in a key as nesting.
 * @param {string} english
 */
export function key(english) {
  return `SENESCHAL.${english.replaceAll(".", "_")}`;
}

/**
 * Translate a text and fill its `{slots}`. One that no language file has, as on an old card, stays English.
 * @param {string} english
 * @param {Record<string, string | number>} [slots]
 */
export function _(english, slots = {}) {
  const template = game.i18n?.has(key(english)) ? game.i18n.localize(key(english)) : english;
  return template.replace(/\{(\w+)\}/g, (slot, name) => (Object.hasOwn(slots, name) ? String(slots[name]) : slot));
}

/** @typedef {string | number | {text: string, slots?: Record<string, Text>}} Text A plain one is never translated. */

/**
 * One of Python's texts, in the user's language.
 * @param {Text} text
 * @returns {string}
 */
export function say(text) {
  if (typeof text !== "object") return String(text ?? "");
  // A damaged ledger must not take a whole window down.
  if (typeof text?.text !== "string") return "?";
  const slots = Object.entries(text.slots ?? {}).map(([name, value]) => [name, say(value)]);
  return _(text.text, Object.fromEntries(slots));
}
