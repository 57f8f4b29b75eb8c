/**
 * Foundry reads a notice as HTML, and ours quote addresses.
 * @param {string} text
 * @param {{permanent?: boolean}} [options]
 */
export function warn(text, options) {
  ui.notifications.warn(foundry.utils.escapeHTML(text), options);
}
