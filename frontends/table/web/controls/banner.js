// The card in the middle of the table: a win, a pause, or a lost kernel.

import { button, element, fill } from "../dom.js";
import { winOnServer } from "../rankings/words.js";
import { clockText, counted, figure } from "../words.js";
import { figures, mainButton, note, row } from "./controls.js";

/** @import {Child} from "../dom.js" */
/** @import {Table} from "../table.js" */
/** @import {View, Win} from "../session/types.js" */

export class Banner {
  node = element("div", { class: "kl-banner", role: "group", hidden: true });
  #shown = "";

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {View} view @param {number} delay milliseconds for the last cards to land */
  show(view, delay) {
    const { session } = this.table;
    const stage = view.phase === "paused" ? "paused" : "";
    const kind = session.health === "lost" ? "lost" : view.win ? "won" : stage;
    const key = JSON.stringify([kind, view.game, view.win, winOnServer(view)]);
    if (key === this.#shown) return;
    this.#shown = key;
    if (kind !== this.node.dataset.banner)
      this.node.style.animationDelay = `${view.win ? delay : 0}ms`;
    this.node.dataset.banner = kind;
    this.node.hidden = true;
    if (kind === "lost") this.#raise("The table has lost its kernel", note(session.link.lost));
    else if (view.win) this.#raise("You won!", ...this.#result(view, view.win));
    else if (kind === "paused") {
      this.#raise("Paused", row(mainButton("Resume", () => this.table.togglePause())));
    }
  }

  /** @param {string} title @param {Child[]} children */
  #raise(title, ...children) {
    fill(this.node, element("div", "kl-heading", title), ...children);
    this.node.ariaLabel = title;
    this.node.hidden = false;
  }

  /** @param {View} view @param {Win} win */
  #result(view, { points, place, is_best }) {
    const { table } = this;
    const { par } = view.deal;
    const remarks = [
      is_best && "A new personal best!",
      place && `Number ${figure(place)} on the Draw ${view.spread.draw} leaderboard.`,
      winOnServer(view),
      !view.ranked && "This game is unranked.",
      par && `Par is ${counted(par, "move")}.`,
      view.hints > 0 && `${counted(view.hints, "hint")} used.`,
    ];
    return [
      figures({
        Moves: String(view.moves),
        Time: clockText(view.clock_ms),
        Score: String(view.score.now),
        Points: `+${points}`,
      }),
      note(remarks.filter(Boolean).join(" ")),
      row(
        mainButton("Next game", () => table.session.act({ type: "new_deal" })),
        button("Review", () => table.review(view.game)),
        button("Leaderboard", () => table.open("scores")),
      ),
    ];
  }
}
