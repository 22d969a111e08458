// The list of an attempt's events. It holds one page, so that a step costs the same in any log.

import { toggle } from "../controls/controls.js";
import { button, element, fill, setAttribute } from "../dom.js";
import { clockText } from "../words.js";
import { narrated } from "./log.js";

/** @import {LoggedEvent} from "./log.js" */
/** @import {Viewer} from "./viewer.js" */

const PAGE = 200;
const NUMBERED = ["moved", "redone"];

export class EventList {
  #list = element("div", { class: "kl-events", role: "group", "aria-label": "Moves" });
  /** @type {LoggedEvent[]} */
  #events = [];
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  /** @type {HTMLElement | undefined} */
  #current;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    const everyTap = toggle("Every tap", "", viewer.everyTap, (on) => {
      viewer.everyTap = on;
      this.reset();
    });
    this.node = element("div", "kl-event-panel", everyTap, this.#list);
  }

  /** The attempt, its review or the choice of events has changed. */
  reset() {
    const { log, attempt, everyTap } = this.viewer;
    this.#events = log.eventsOf(attempt).filter(({ milestone }) => everyTap || milestone);
    this.#rows.clear();
    this.point();
  }

  point() {
    if (!this.node.parentNode) return;
    const list = this.#list;
    const focused = list.matches(":focus-within");
    const index = this.#events.findLastIndex(({ seq }) => seq <= this.viewer.seq);
    const { seq } = this.#events[index];
    if (!this.#rows.has(seq)) this.#showPage(index - (index % PAGE));
    const row = this.#rows.get(seq);
    for (const one of [this.#current, row]) {
      if (!one) continue;
      setAttribute(one, "aria-current", one === row);
      one.tabIndex = one === row ? 0 : -1;
    }
    this.#current = row;
    if (!row) return;
    if (focused) row.focus({ preventScroll: true });
    // Not scrollIntoView, which would move a notebook's page as well.
    const top = row.offsetTop - list.scrollTop;
    if (top < 0 || top + row.offsetHeight > list.clientHeight) {
      list.scrollTop = row.offsetTop - list.clientHeight / 2;
    }
  }

  /** @param {number} start */
  #showPage(start) {
    const page = this.#events.slice(start, start + PAGE);
    this.#rows = new Map(page.map((event) => [event.seq, this.#row(event)]));
    /** @param {string} label @param {LoggedEvent | undefined} event */
    const turn = (label, event) =>
      event && button(label, () => this.viewer.go(event.seq), "kl-event kl-event-turn");
    fill(
      this.#list,
      turn("Earlier moves", this.#events[start - 1]),
      ...this.#rows.values(),
      turn("Later moves", this.#events[start + PAGE]),
    );
  }

  /** @param {LoggedEvent} event */
  #row({ seq, type, sentence, moves, clock, place, milestone }) {
    const moment = this.viewer.momentAt(seq);
    const row = button(null, () => this.viewer.go(seq), "kl-event");
    fill(
      row,
      element("span", "kl-event-number", NUMBERED.includes(type) && String(moves)),
      element("span", {}, ...narrated(type, sentence)),
      moment &&
        element("span", {
          class: "kl-marker",
          "data-kind": moment.kind,
          "data-lost": moment.lost,
          role: "img",
          "aria-label": moment.title,
        }),
      element("span", "kl-event-clock", clockText(clock)),
    );
    row.tabIndex = -1;
    row.classList.toggle("kl-event-aside", !milestone || place === null);
    return row;
  }
}
