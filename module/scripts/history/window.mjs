/** The settings window: how the history stands, and for a GM, the pairing. */

import { key } from "../i18n.mjs";

/** @extends {foundry.applications.api.ApplicationV2} */
export class HistoryWindow extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "seneschal-history",
    classes: ["seneschal-history"],
    window: { title: key("Seneschal roll history"), icon: "fa-solid fa-clock-rotate-left" },
    position: { width: 480 },
  };

  #shown = new AbortController();

  /** The panel is loaded only for those who open this window. @override */
  async _renderHTML() {
    this.#shown.abort();
    this.#shown = new AbortController();
    return (await import("./panel.mjs")).historyPanel(this.#shown.signal);
  }

  /**
   * @override
   * @param {HTMLElement[]} panel
   * @param {HTMLElement} content
   */
  _replaceHTML(panel, content) {
    content.replaceChildren(...panel);
  }

  /** @override */
  _onClose() {
    this.#shown.abort();
  }
}
