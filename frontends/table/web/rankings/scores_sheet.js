// The dialog with the leaderboard, the statistics and the account.

import {
  figures,
  grid,
  modeSelector,
  note,
  row,
  Slot,
  tabs,
  toggle,
} from "../controls/controls.js";
import { element, fill } from "../dom.js";
import { capital, clockText, dayText, figure } from "../words.js";
import { AccountPanel } from "./account_panel.js";

/** @import {Sheet} from "../dialogs/dialog.js" */
/** @import {Table} from "../table.js" */
/** @import {View} from "../session/types.js" */
/**
 * @typedef {Record<"rank" | "score" | "moves" | "seconds" | "hints", number>
 *   & Record<"player" | "won_at" | "game", string> & {deal: string | null}} Standing
 * @typedef {Record<"draw" | "games" | "wins" | "streak" | "best_streak" | "points", number>
 *   & Record<"best_moves" | "median_moves" | "best_seconds" | "median_seconds", number | null>
 *   & {difficulty: string}} Statistics
 */

const NONE = "–";

/** @param {Table} table @param {View} opened @returns {Sheet} */
export function scoresSheet({ session }, opened) {
  const [board, summary] = [new Slot(), element("div")];
  const account = new AccountPanel(session);
  const query = { type: "leaderboard", draw: opened.spread.draw, without_hints: false };
  let points = 0;

  const summarise = (/** @type {View} */ view) => {
    const own = view.account.ranks.find(({ draw }) => draw === query.draw);
    const rank = own ? `${figure(own.rank)} of ${figure(own.players)}` : NONE;
    fill(summary, figures({ Player: view.player, Points: figure(points), "Global rank": rank }));
    account.show(view.account);
  };
  /** @param {Partial<typeof query>} change */
  const load = (change) =>
    board.load(session.ask(Object.assign(query, change)), (answer) => {
      points = answer.points;
      summarise(session.view ?? opened);
      return [standings(answer.rows, opened.game)];
    });
  const leaderboard = () => {
    load({});
    const mode = modeSelector(query.draw, (draw) => load({ draw }));
    const unaided = toggle("Without hints", "", query.without_hints, (on) =>
      load({ without_hints: on }),
    );
    return [summary, row(mode, unaided), board.node];
  };
  const statistics = () => {
    const slot = new Slot();
    slot.load(session.ask({ type: "statistics" }), (rows) => [records(rows)]);
    return [slot.node, note("A restart counts as a game that was not won.")];
  };
  summarise(opened);
  return {
    title: "Scores",
    wide: true,
    body: tabs({ Leaderboard: leaderboard, Statistics: statistics, Account: () => [account.node] }),
    onView: summarise,
  };
}

/** @param {Standing[]} rows @param {string} game the one on the table */
function standings(rows, game) {
  if (!rows.length)
    return note("No ranked wins yet. Win a game at the table, and it appears here.");
  const cells = rows.map((win) => [
    String(win.rank),
    win.player,
    String(win.score),
    String(win.moves),
    clockText(win.seconds * 1000),
    String(win.hints),
    win.deal ?? "Own deck",
    dayText(win.won_at),
  ]);
  const headings = ["Rank", "Player", "Score", "Moves", "Time", "Hints", "Deal", "Date"];
  return grid(headings, cells, (index) => rows[index].game === game);
}

/** @param {Statistics[]} rows */
function records(rows) {
  const time = (/** @type {number | null} */ seconds) =>
    seconds === null ? NONE : clockText(seconds * 1000);
  const cells = rows.map((record) => [
    record.difficulty === "all"
      ? element("strong", {}, `Draw ${record.draw}`)
      : capital(record.difficulty),
    figure(record.games),
    record.games
      ? `${figure(record.wins)} (${Math.round((100 * record.wins) / record.games)}%)`
      : NONE,
    `${record.streak} / ${record.best_streak}`,
    `${record.best_moves ?? NONE} / ${record.median_moves ?? NONE}`,
    `${time(record.best_seconds)} / ${time(record.median_seconds)}`,
    figure(record.points),
  ]);
  const headings = [
    "Mode",
    "Games",
    "Wins",
    "Streak\nnow / best",
    "Moves\nbest / median",
    "Time\nbest / median",
    "Points",
  ];
  return grid(headings, cells);
}
