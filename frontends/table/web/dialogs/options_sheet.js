// The dialog of options, with the player's name.

import { field, form, note, row, Slot, submitButton, toggle } from "../controls/controls.js";
import { button, element } from "../dom.js";
import { counted } from "../words.js";

/** @import {Sheet} from "./dialog.js" */
/** @import {Table} from "../table.js" */
/** @import {Options, View} from "../session/types.js" */

/** @type {[keyof Options, string, string][]} */
const OPTIONS = [
  [
    "safe_up",
    "Send safe cards up",
    "Cards that nothing can need go to the foundations by themselves",
  ],
  ["one_tap", "One tap moves a card", "To its foundation if it can go, else to a column"],
  ["light", "Still winnable? light", "The solver watches your game. It counts as a hint"],
  ["four_colours", "Four-colour deck", "Green clubs and orange diamonds"],
  ["left_handed", "Left-handed layout", "The stock and the foundations change sides"],
  ["hide_clock", "Hide the clock", "It still runs, and still counts in the score"],
];

/** @param {Table} table @param {View} view @returns {Sheet} */
export function optionsSheet({ session }, view) {
  const outcome = new Slot();
  const name = element("input", { type: "text", value: view.player, autocomplete: "off" });
  /** @param {string} to @param {boolean | null} keep_wins @returns {Promise<void>} */
  const rename = (to, keep_wins = null) =>
    outcome.load(session.ask({ type: "rename", name: to, keep_wins }), (earlier) => {
      if (!earlier) return [note("Name saved.")];
      return [
        element(
          "p",
          { role: "alert" },
          `${earlier.name} has ${counted(earlier.wins, "win")} here. Is that you?`,
        ),
        row(
          button("Yes, they are mine", () => rename(to, true)),
          button("No, I am someone else", () => rename(to, false)),
        ),
      ];
    });
  const toggles = OPTIONS.map(([option, label, detail]) =>
    toggle(label, detail, view.options[option], (on) =>
      outcome.load(session.ask({ type: "set_option", name: option, on }), () => []),
    ),
  );
  return {
    title: "Options",
    body: [
      ...toggles,
      form(() => rename(name.value), row(field("Player name", name), submitButton("Save"))),
      outcome.node,
    ],
  };
}
