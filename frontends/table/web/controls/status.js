// Under the table: what just happened, the winnable light, and whatever is on offer.

import { button, element, fill, setAttribute, setText } from "../dom.js";
import { illustrated, spoken } from "../words.js";
import { mainButton } from "./controls.js";

/** @import {Table} from "../table.js" */
/** @import {View} from "../session/types.js" */

/** @type {Record<string, string>} */
const LIGHT = {
  checking: "Checking…",
  winnable: "Still winnable",
  unwinnable: "Cannot be won",
  unknown: "Too hard to tell",
};

// Most verdicts come sooner than this, and the light should not blink after every move.
const FLICKER_MS = 250;
const SIGHT_STEPS = 200;

export class Status {
  #message = element("p", "kl-message");
  #light = element("span", { class: "kl-light", hidden: true });
  /** What a screen reader says. */
  voice = element("div", { class: "kl-voice", role: "status", "aria-live": "polite" });
  #shown = "";
  #spoken = "";
  #lightDelay = 0;

  /** @param {Table} table */
  constructor(table) {
    const { session } = table;
    this.offers = {
      finish: mainButton("Auto-finish", () => session.press("finish")),
      rewind: mainButton("Back to last winnable", () => session.press("rewind")),
      review: button("Review", () => table.review(session.view?.game)),
      previous: button("Review last game", () => table.review(session.view?.previous)),
      stop: button("Stop the solution", () => session.press("stop_solution")),
    };
    const offers = element("div", "kl-offers", ...Object.values(this.offers), this.#light);
    this.node = element("div", "kl-status", this.#message, offers);
  }

  /** Rise when a notebook cuts off the table's foot. Its scrolling outputs defeat `position: sticky`. @param {Element} table @param {AbortSignal} closed */
  keepInSight(table, closed) {
    const sight = new IntersectionObserver(
      (entries) => {
        const { boundingClientRect: whole, intersectionRect: seen } = entries[entries.length - 1];
        const cut = seen.height > whole.height / 2 ? Math.floor(whole.bottom - seen.bottom) : 0;
        this.node.style.translate = cut ? `0 ${-cut}px` : "";
        this.node.classList.toggle("kl-raised", cut > 0);
      },
      { threshold: Array.from({ length: SIGHT_STEPS + 1 }, (_, step) => step / SIGHT_STEPS) },
    );
    sight.observe(table);
    closed.addEventListener("abort", () => sight.disconnect());
  }

  /** @param {View} view @param {string | null} trouble with the link to Python, which comes first */
  show(view, trouble) {
    const { text = "", tone = "", offers = [] } = view.notice ?? {};
    const message = trouble ?? text;
    const hasCards = !trouble && tone !== "error";
    if (message !== this.#shown)
      fill(this.#message, ...(hasCards ? illustrated(message) : [message]));
    this.#shown = message;
    setAttribute(this.#message, "data-tone", trouble ? "warning" : tone);

    const lost = view.light === "unwinnable";
    if (view.can_finish !== null) this.offers.finish.hidden = !view.can_finish || view.solving;
    this.offers.rewind.hidden = !(offers.includes("rewind") || (lost && view.can_undo && !text));
    this.offers.review.hidden = !offers.includes("review");
    this.offers.previous.hidden = !view.previous || view.moves > 0;
    this.offers.stop.hidden = !view.solving;
    clearTimeout(this.#lightDelay);
    if (view.light !== "checking") this.#shine(view.light);
    else this.#lightDelay = setTimeout(() => this.#shine("checking"), FLICKER_MS);

    const said = message.includes(view.said) || view.refused ? "" : view.said;
    const news = [said, message, lost && LIGHT.unwinnable].filter(Boolean).join(" ");
    // A fresh node each time, so that the same words are read again after another move.
    if (`${view.seq} ${news}` !== this.#spoken) fill(this.voice, element("p", {}, spoken(news)));
    this.#spoken = `${view.seq} ${news}`;
  }

  /** @param {string | null} light */
  #shine(light) {
    this.#light.hidden = !light;
    setAttribute(this.#light, "data-light", light);
    setText(this.#light, LIGHT[light ?? ""] ?? "");
  }
}
