// A sheet over the table. It covers the table alone, so Tab still reaches the rest of the page.

import { iconButton } from "../controls/controls.js";
import { element, fill } from "../dom.js";

/** @import {Child} from "../dom.js" */
/** @import {View} from "../session/types.js" */
/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {Child[]} body
 * @property {boolean} [wide]
 * @property {boolean} [full] it fills the table, and its body neither scrolls nor has padding
 * @property {boolean} [keepsClock] the clock runs on, because it shows the cards in play
 * @property {{label: string, press: () => unknown}} [back]
 * @property {(view: View) => void} [onView]
 * @property {() => void} [onClose]
 */

export class Dialog {
  node = element("div", { class: "kl-shade", hidden: true });
  /** @type {Sheet | null} */
  sheet = null;
  /** @type {Element | null} */
  #opener = null;
  /** @type {Element | null} */
  #focused = null;

  /** @param {(open: boolean) => void} onToggle */
  constructor(onToggle) {
    this.onToggle = onToggle;
    this.node.addEventListener("pointerdown", ({ target }) => target === this.node && this.close());
    // The focus must outlive a control that goes, or Esc and Tab would no longer reach the sheet.
    new MutationObserver(() => {
      const gone = this.#focused?.isConnected === false && document.activeElement === document.body;
      if (gone) this.node.querySelector("div")?.focus({ preventScroll: true });
    }).observe(this.node, { childList: true, subtree: true });
    this.node.addEventListener("focusin", () => {
      this.#focused = document.activeElement;
    });
  }

  /** @param {Sheet} sheet */
  open(sheet) {
    if (this.sheet) this.sheet.onClose?.();
    else this.#opener = document.activeElement;
    this.sheet = sheet;
    const close = iconButton("close", "Close", () => this.close());
    const back = sheet.back && iconButton("back", sheet.back.label, sheet.back.press);
    const frame = element(
      "div",
      {
        class: `kl-dialog ${sheet.full ? "kl-full" : sheet.wide ? "kl-wide" : ""}`,
        role: "dialog",
        "aria-label": sheet.title,
        tabindex: -1,
      },
      element("div", "kl-dialog-head", back, element("div", "kl-heading", sheet.title), close),
      element("div", { class: "kl-dialog-body kl-stack", tabindex: 0 }, ...sheet.body),
    );
    fill(this.node, frame);
    this.node.hidden = false;
    this.onToggle(true);
    frame.focus({ preventScroll: true });
  }

  close() {
    if (!this.sheet) return;
    this.sheet.onClose?.();
    this.sheet = null;
    this.node.hidden = true;
    fill(this.node);
    this.onToggle(false);
    if (this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
  }
}
