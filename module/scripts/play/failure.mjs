/** Telling the user that something was refused, or has failed. */

import { _ } from "../i18n.mjs";

/** @param {unknown} error */
export function explain(error) {
  const cause = error instanceof Error ? error.message : String(error);
  return _("Seneschal failed: {cause}. The console (F12) has the details.", { cause });
}

/**
 * Foundry reads a notification as HTML.
 * @param {string} text
 * @param {{permanent?: boolean}} [options]
 */
export function warn(text, options) {
  ui.notifications?.warn(foundry.utils.escapeHTML(text), options);
}

let lastComplaint = { text: "", at: 0 };

/**
 * One failure of Python fails many calls at once, and the user needs to hear of it only once.
 * @param {unknown} error
 */
export function complain(error) {
  const text = explain(error);
  if (text === lastComplaint.text && performance.now() - lastComplaint.at < 5000) return;
  lastComplaint = { text, at: performance.now() };
  if (!(error instanceof Error && error.name === "PythonError")) console.error("Seneschal |", error);
  ui.notifications?.error(foundry.utils.escapeHTML(text), { console: false });
}
