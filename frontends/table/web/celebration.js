// The win: the whole deck leaves the foundations, wheels about the banner and goes home.

import { motionWanted, offset } from "./sprite.js";

/** @import {Board} from "./board.js" */

const DURATION_MS = 7000;
const STEP_MS = 42;
const FRAMES = 48;
const TURNS = 1.25;
// One card's delay is one 52nd of a turn, so the ring closes.
const TURN_MS = 52 * STEP_MS * 2;

/** @param {Board} board */
export function celebrate(board) {
  if (!motionWanted()) return;
  const { width, height } = board.measures;
  const room = { x: board.node.clientWidth, y: board.node.clientHeight };
  const centre = { x: (room.x - width) / 2, y: (room.y - height) / 2 };
  const reach = { y: centre.y * 0.94, x: Math.min(centre.x - width * 0.25, centre.y * 1.7) };
  const wheeling = (TURNS * TURN_MS) / DURATION_MS;
  const fromTop = board.sprites.toSorted((a, b) => (b.place?.index ?? 0) - (a.place?.index ?? 0));

  fromTop.forEach((sprite, order) => {
    const home = sprite.place;
    if (!home) return;
    const ring = Array.from({ length: FRAMES + 1 }, (_, frame) => {
      const turns = (TURNS * frame) / FRAMES - order / 104;
      const angle = 2 * Math.PI * turns;
      const at = {
        x: centre.x + reach.x * Math.sin(angle),
        y: centre.y - reach.y * Math.cos(angle),
      };
      const when = (1 - wheeling) / 2 + (wheeling * frame) / FRAMES;
      return { translate: offset(at, home), rotate: `${turns}turn`, offset: when };
    });
    const rest = { translate: "0 0", easing: "ease-in" };
    sprite.fly([{ ...rest, rotate: "0turn" }, ...ring, { ...rest, rotate: "1turn" }], null, {
      duration: DURATION_MS,
      delay: order * STEP_MS,
      easing: "linear",
    });
  });
}
