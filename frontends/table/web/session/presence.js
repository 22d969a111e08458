// Telling Python whether anyone can see the cards, so that the clock runs only then.

/** @import {Session} from "./session.js" */

// presence.py stops the clock when three of these go missing.
const HEARTBEAT_MS = 2000;

export class Presence {
  visible = false;
  #onScreen = false;
  #covered = false;

  /** @param {Element} table @param {Session} session @param {AbortSignal} closed */
  constructor(table, session, closed) {
    this.session = session;
    const sight = new IntersectionObserver((entries) => {
      this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
      this.#report();
    });
    const heartbeat = setInterval(() => {
      const underway = session.view?.phase === "running" || session.view?.phase === "away";
      if (this.visible && underway && session.health !== "lost") session.tell({ type: "here" });
    }, HEARTBEAT_MS);

    sight.observe(table);
    document.addEventListener("visibilitychange", () => this.#report(), { signal: closed });
    addEventListener("pagehide", () => session.tell({ type: "away" }), { signal: closed });
    closed.addEventListener("abort", () => {
      sight.disconnect();
      clearInterval(heartbeat);
      this.#onScreen = false;
      this.#report();
    });
  }

  /** @param {boolean} covered by a dialog */
  cover(covered) {
    this.#covered = covered;
    this.#report();
  }

  #report() {
    const visible = this.#onScreen && !this.#covered && !document.hidden;
    if (visible !== this.visible) this.session.tell({ type: visible ? "here" : "away" });
    this.visible = visible;
  }
}
