// Above the table: the deal, the counters and the buttons.

import { button, element, fill, setText } from "../dom.js";
import { capital, clockText, counted, dealName } from "../words.js";
import { iconButton, modeSelector } from "./controls.js";
import { icon } from "./icons.js";

/** @import {IconName} from "./icons.js" */
/** @import {Table} from "../table.js" */
/** @import {View} from "../session/types.js" */

export class Bar {
  #title = element("strong", { "data-stat": "deal" });
  #facts = element("span", "kl-facts");
  #stats = {
    moves: element("b", { "data-stat": "moves" }),
    time: element("b", { "data-stat": "time" }),
    score: element("b", { "data-stat": "score", title: "The score if you won now" }),
    best: element("b", { "data-stat": "best" }),
  };

  /** @param {Table} table */
  constructor(table) {
    const { session } = table;
    /** @param {IconName} picture @param {string} name @param {() => void} press */
    const action = (picture, name, press) => {
      const made = button(icon(picture), press);
      made.append(element("span", {}, name));
      return made;
    };
    this.mode = modeSelector(1, (draw) => session.act({ type: "new_deal", draw }));
    this.undo = action("undo", "Undo", () => session.press("undo"));
    this.redo = action("redo", "Redo", () => session.press("redo"));
    this.pause = iconButton("pause", "Pause", () => table.togglePause());
    const stats = Object.entries(this.#stats).map(([name, value]) =>
      element("div", `kl-stat-${name}`, element("small", {}, capital(name)), value),
    );
    /** @returns {Promise<void>} */
    const fullScreen = () =>
      document.fullscreenElement ? document.exitFullscreen() : table.node.requestFullscreen();

    this.node = element(
      "div",
      "kl-bar",
      element("div", "kl-deal", this.#title, this.#facts),
      element("div", "kl-counters", this.mode, element("div", "kl-figures", ...stats)),
      element(
        "div",
        "kl-actions",
        element(
          "div",
          "kl-split",
          action("deal", "New Deal", () => session.act({ type: "new_deal" })),
          iconButton("more", "Choose a deal", () => table.open("deal")),
        ),
        action("restart", "Restart Deal", () => session.press("restart")),
        this.undo,
        this.redo,
        action("hint", "Hint", () => session.press("hint")),
        this.pause,
      ),
      element(
        "div",
        "kl-menu",
        iconButton("solution", "Show the solution", () => table.open("solution")),
        iconButton("scores", "Leaderboard and statistics", () => table.open("scores")),
        iconButton("games", "Past games", () => table.open("games")),
        iconButton("options", "Options", () => table.open("options")),
        iconButton("help", "Help", () => table.open("help")),
        table.canFillScreen && iconButton("expand", "Full screen", fullScreen),
      ),
    );
  }

  /** @param {View} view @param {boolean} settled whether Python has answered every input */
  show(view, settled) {
    const { number, vetted, daily, par, difficulty } = view.deal;
    setText(this.#title, dealName(number));
    this.#title.title = this.#title.textContent ?? "";
    const facts = [
      daily && "Daily",
      !vetted && "Unvetted",
      difficulty && capital(difficulty),
      par && `Par ${par}`,
      !view.ranked && "Unranked",
      view.hints && counted(view.hints, "hint"),
    ];
    setText(this.#facts, facts.filter(Boolean).join(" · ") || "Vetted");
    setText(this.#stats.moves, String(view.moves));
    setText(this.#stats.best, view.best === null ? "–" : String(view.best));
    if (settled) this.mode.value = String(view.spread.draw);
    this.undo.classList.toggle("kl-idle", !view.can_undo);
    this.redo.classList.toggle("kl-idle", !view.can_redo);
    const paused = view.phase === "paused";
    if (this.pause.ariaPressed !== String(paused))
      fill(this.pause, icon(paused ? "play" : "pause"));
    this.pause.ariaPressed = String(paused);
  }

  /** @param {View} view @param {number} elapsed milliseconds that the clock has run since the view */
  tick({ clock_ms, score, options }, elapsed) {
    // A score that drained by the second would be a clock too.
    const seconds = options.hide_clock ? 0 : Math.floor(((clock_ms % 1000) + elapsed) / 1000);
    setText(this.#stats.time, clockText(clock_ms + elapsed));
    setText(
      this.#stats.score,
      String(Math.max(score.floor, score.now - seconds * score.per_second)),
    );
  }
}
