// The dialogs that choose a deal and offer its solution.

import {
  field,
  form,
  mainButton,
  modeSelector,
  note,
  row,
  Slot,
  submitButton,
} from "../controls/controls.js";
import { button, element } from "../dom.js";

/** @import {Sheet} from "./dialog.js" */
/** @import {Table} from "../table.js" */
/** @import {View} from "../session/types.js" */

const SOURCES = {
  easy: ["Easy", "Winnable, and forgiving"],
  medium: ["Medium", "Winnable, with care"],
  hard: ["Hard", "Winnable, but only just"],
  vetted: ["Any winnable", "From all the vetted deals"],
  daily: ["Daily", "The same for everyone today"],
  any: ["Any shuffle", "Unvetted: it may be impossible"],
};

/** @param {Table} table @param {View} view @returns {Sheet} */
export function dealSheet(table, view) {
  let { draw } = view.spread;
  const outcome = new Slot();
  const deal = (/** @type {string} */ source, text = "") =>
    outcome.load(table.change({ type: "new_deal", draw, source, text }), () => []);
  const choices = Object.entries(SOURCES).map(([source, [name, detail]]) => {
    const label = element("span", {}, name, " ", element("small", {}, detail));
    return button(label, () => deal(source), "kl-choice");
  });
  const box = element("textarea", { rows: 2, spellcheck: "false", placeholder: "42" });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    box.form?.requestSubmit();
  });
  const mode = modeSelector(draw, (chosen) => {
    draw = chosen;
  });
  return {
    title: "Choose a deal",
    body: [
      row(mode),
      element("div", "kl-choices", ...choices),
      form(
        () => deal("typed", box.value),
        field("Deal number, or a deal from elsewhere", box),
        note(
          "A deck of 52 cards, digits, PySol text, Solvitaire JSON, or a number after pysol:, greenfelt: or microsoft:",
        ),
        outcome.node,
        row(submitButton("Deal it")),
      ),
    ],
  };
}

/** @param {Table} table @param {View} view @returns {Sheet} */
export function solutionSheet(table, view) {
  const title = "Show the solution";
  if (view.phase === "won") return { title, body: [note("This game is already won.")] };
  const show = () => {
    table.dialog.close();
    table.session.press("show_solution");
  };
  return {
    title,
    body: [
      element(
        "p",
        {},
        "The solver plays a win out on the table, first going back if this position is lost. Tap a card to take over.",
      ),
      element(
        "p",
        {},
        "This game then becomes unranked: it earns no points and no place on a leaderboard.",
      ),
      row(
        mainButton("Play it out", show),
        button("Keep trying", () => table.dialog.close()),
      ),
    ],
  };
}
