// The menu: all that is not needed from one move to the next.

import { action } from "./controls.js";

/** @import {Sheet} from "../dialogs/dialog.js" */
/** @import {Table} from "../table.js" */

/** @param {Table} table @param {HTMLElement} opener @returns {Sheet} */
export function menuSheet(table, opener) {
  const { session, dialog } = table;
  const closing = (/** @type {() => void} */ act) => () => {
    dialog.close();
    act();
  };
  const paused = session.view?.phase === "paused";
  const full = table.node.matches(":fullscreen");
  const fullScreen = () => (full ? document.exitFullscreen() : table.node.requestFullscreen());
  const pause = closing(() => table.togglePause());
  const items = [
    paused ? action("play", "Resume", pause) : action("pause", "Pause", pause),
    action("solution", "Show the solution", () => table.open("solution")),
    action("share", "Share", () => table.open("share")),
    action("games", "Past games", () => table.open("games")),
    action("scores", "Scores", () => table.open("scores")),
    action("options", "Options", () => table.open("options")),
    action("help", "Help", () => table.open("help")),
    ...(table.canFillScreen
      ? [action("expand", full ? "Leave full screen" : "Full screen", closing(fullScreen))]
      : []),
  ];
  items.forEach((item, place) => {
    item.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      items.at((place + step) % items.length)?.focus();
    });
  });
  return { title: "Menu", body: items, under: opener, keepsClock: true };
}
