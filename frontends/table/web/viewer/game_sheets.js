// The dialogs that list past games and review one.

import { grid, mainButton, note, row, Slot, tabs } from "../controls/controls.js";
import { button, element } from "../dom.js";
import { clockText, dayText, illustrated } from "../words.js";
import { FrameViewer } from "./frame.js";
import { replaySheet } from "./replay_sheet.js";

/** @import {Sheet} from "../dialogs/dialog.js" */
/** @import {Table} from "../table.js" */
/** @import {Frame, View} from "../session/types.js" */
/**
 * @typedef {Record<"draw" | "moves" | "clock", number> & Record<"game" | "started_at", string>
 *   & Record<"won" | "ranked", boolean> & {deal: string | null, score: number | null}} Summary
 * @typedef {{sentence: string, verdict: string, played: Frame | null, better: Frame | null}} Finding
 */

/** @param {Table} table @param {View} view @returns {Sheet} */
export function gamesSheet(table, view) {
  const [list, outcome] = [new Slot(), new Slot()];
  /** @param {Summary} summary */
  const cells = ({ game, deal, draw, won, score, ranked, moves, clock, started_at }) => [
    deal ?? "Own deck",
    row(
      button("Open", () => outcome.load(table.change({ type: "open", game }), () => [])),
      button("Replay", () => table.dialog.open(replaySheet(table, game, won))),
      button("Review", () => table.review(game)),
    ),
    (won ? `Won, ${score}` : "Unfinished") + (ranked ? "" : ", unranked"),
    String(draw),
    String(moves),
    clockText(clock),
    dayText(started_at),
  ];
  /** @param {number[]} offsets of the pages up to the one wanted @returns {Promise<void>} */
  const load = (offsets) =>
    list.load(
      table.session.ask({ type: "games", offset: offsets.at(-1) }),
      (/** @type {{rows: Summary[], more: boolean}} */ { rows, more }) => [
        grid(
          ["Deal", "Game", "Result", "Draw", "Moves", "Time", "Date"],
          rows.map(cells),
          (index) => rows[index].game === view.game,
        ),
        row(
          offsets.length > 1 && button("Newer", () => load(offsets.slice(0, -1))),
          more && button("Older", () => load([...offsets, (offsets.at(-1) ?? 0) + rows.length])),
        ),
      ],
    );
  load([0]);
  return { title: "Past games", wide: true, body: [outcome.node, list.node] };
}

/** @param {Table} table @param {string} game @returns {Sheet} */
export function reviewSheet(table, game) {
  const [report, outcome, viewer] = [new Slot(), new Slot(), new FrameViewer()];
  const goOn = (/** @type {string} */ type, solve = false) =>
    outcome.load(table.change({ type, game }), () => {
      if (solve) table.session.press("show_solution");
      return [];
    });
  const page = (/** @type {Frame} */ frame) => () => {
    viewer.show(frame);
    return [viewer.node];
  };
  /** @param {Finding} finding */
  const show = ({ sentence, verdict, played, better }) => [
    element("p", "kl-finding", ...illustrated(sentence)),
    ...(played && better
      ? tabs({ "What would have won": page(better), "What you played": page(played) })
      : []),
    row(
      played && mainButton("Try again from just before it", () => goOn("retry")),
      !played && better && mainButton("Go on with this game", () => goOn("open")),
      better && button("Watch the win", () => goOn("retry", true)),
      button("Replay", () => table.dialog.open(replaySheet(table, game, verdict === "won"))),
    ),
    better &&
      note(
        "A review counts as a hint. Trying again, or watching, starts an unranked copy of the game.",
      ),
  ];
  report.load(
    table.session.ask({ type: "review", game }),
    show,
    "The solver is going through your moves…",
  );
  return {
    title: "Review",
    wide: true,
    body: [report.node, outcome.node],
    onClose: () => viewer.close(),
  };
}
