// What each key does, and how the help describes it.

import { COLUMNS, pileOf, reachable } from "../board/piles.js";

/** @import {Table} from "../table.js" */
/**
 * @typedef {object} Shortcut
 * @property {string[]} keys
 * @property {string} label
 * @property {string} does
 * @property {(table: Table, key: string) => void} run
 * @property {boolean} [repeats] whether holding the key down does it again
 */

/** @param {string} button @returns {Shortcut["run"]} */
const presses = (button) => (table) => table.session.press(button);

/** @param {string} button @returns {Shortcut["run"]} */
const pressesOnce = (button) => (table) => table.session.pressOnce(button);

/** @param {Table} table @param {string} pile */
function tapPile({ cursor, pointer, session: { spread } }, pile) {
  // A second press on the column of the held card takes one more card of its run.
  const cards = spread ? reachable(spread, pile) : [];
  const held = spread?.selection ? cards.indexOf(spread.selection) : -1;
  cursor.goTo(pile, held < 0 ? null : cards[Math.max(0, held - 1)]);
  pointer.tap(cursor.spot);
}

/** @param {Table} table */
function sendUp({ cursor, session }) {
  const { spread } = session;
  const held = spread?.selection;
  const { pile, card } = held ? { pile: pileOf(spread, held), card: held } : cursor.spot;
  session.act({ type: "send_up", pile: pile === "stock" ? "waste" : pile, card });
}

/** @type {Shortcut[]} */
export const SHORTCUTS = [
  {
    keys: ["arrowleft", "arrowright", "arrowup", "arrowdown"],
    label: "Arrows",
    does: "Move between piles, and along a run",
    repeats: true,
    run: ({ cursor }, key) => {
      const step = key === "arrowleft" || key === "arrowup" ? -1 : 1;
      if (key === "arrowleft" || key === "arrowright") cursor.across(step);
      else cursor.along(step);
    },
  },
  {
    keys: ["enter", " "],
    label: "Enter, Space",
    does: "Pick up, put down or draw",
    run: ({ cursor, pointer }) => pointer.tap(cursor.spot),
  },
  {
    keys: COLUMNS,
    label: "1 to 7",
    does: "Tap that column; again to take more of its run",
    run: tapPile,
  },
  { keys: ["d"], label: "D", does: "Draw or redeal", run: (table) => tapPile(table, "stock") },
  { keys: ["w"], label: "W", does: "Tap the waste", run: (table) => tapPile(table, "waste") },
  { keys: ["f"], label: "F", does: "Send the card to its foundation", run: sendUp },
  {
    keys: ["escape"],
    label: "Esc",
    does: "Put the card back, also during a drag",
    run: ({ pointer, session }) => pointer.cancel() || session.press("put_back"),
  },
  {
    keys: ["u", "z", "ctrl+z"],
    label: "U, Ctrl+Z",
    does: "Undo",
    run: presses("undo"),
    repeats: true,
  },
  {
    keys: ["r", "ctrl+y", "ctrl+shift+z"],
    label: "R, Ctrl+Y",
    does: "Redo",
    run: presses("redo"),
    repeats: true,
  },
  { keys: ["h"], label: "H", does: "Hint", run: pressesOnce("hint") },
  { keys: ["c"], label: "C", does: "Coach", run: pressesOnce("coach") },
  { keys: ["a"], label: "A", does: "Auto-finish, when it is offered", run: pressesOnce("finish") },
  { keys: ["p"], label: "P", does: "Pause or resume", run: (table) => table.togglePause() },
  {
    keys: ["n"],
    label: "N",
    does: "New deal",
    run: (table) => table.deal(),
  },
  { keys: ["?"], label: "?", does: "This help", run: (table) => table.open("help") },
];

/** @param {Table} table @param {KeyboardEvent} event */
export function pressKey(table, event) {
  const control = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
  const key = control + event.key.toLowerCase();
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
  const activates = key === "enter" || key === " ";
  const ownKey =
    event.target instanceof HTMLSelectElement
      ? activates || key.startsWith("arrow") || key === "escape"
      : activates && event.target instanceof HTMLButtonElement;
  if (!shortcut || event.altKey || ownKey) return;
  event.preventDefault();
  if (shortcut.repeats || !event.repeat) shortcut.run(table, key);
}

/** Jupyter ignores every key pressed within the table, so Ctrl+S is pressed again outside it. @param {Element} table @param {KeyboardEvent} event */
export function passSaveOn(table, event) {
  const { key, code, keyCode, ctrlKey, metaKey, shiftKey } = event;
  if (key.toLowerCase() !== "s" || !(ctrlKey || metaKey)) return;
  event.preventDefault();
  const keys = { key, code, keyCode, ctrlKey, metaKey, shiftKey };
  table.parentElement?.dispatchEvent(
    new KeyboardEvent("keydown", { ...keys, bubbles: true, composed: true, cancelable: true }),
  );
}
