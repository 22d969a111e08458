// A board that is only looked at: replays and reviews.

import { Board } from "../board/board.js";
import { element, fill } from "../dom.js";
import { illustrated } from "../words.js";

/** @import {Frame} from "../session/types.js" */

export class FrameViewer {
  #board = new Board(false);
  #caption = element("p", { class: "kl-message", "aria-live": "polite" });
  node = element(
    "div",
    "kl-viewer",
    element("div", "kl-felt", this.#board.node),
    element("div", "kl-status", this.#caption),
  );

  /** @param {Frame} frame */
  show({ spread, hint, refused, caption }) {
    this.#board.show({ spread, hint });
    fill(this.#caption, ...illustrated(caption));
    this.#caption.dataset.tone = refused ? "warning" : "";
    const shaken = this.#board.spritesOfRun(refused?.card ?? null);
    for (const { box } of this.#board.sprites) box.classList.remove("kl-refused");
    for (const sprite of shaken) {
      sprite.box.classList.add("kl-refused");
      sprite.shake();
    }
  }

  close() {
    this.#board.close();
  }
}
