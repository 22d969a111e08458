// The win: the whole deck leaves the foundations, wheels about the banner and goes home.

import { motionWanted, offset } from "./sprite.js";

/** @import {Board} from "./board.js" */

const FLIGHT_MS = 7200;
const STEP_MS = 42;
const FRAMES = 60;
const TURNS = 1.25;
// The share of the flight spent on the way to the ring, and again on the way home.
const APPROACH = 0.1;
// Each card leaves late, and joins the ring further back, by just enough to close it.
const SPACING = 1 / 52 - (STEP_MS * TURNS) / (FLIGHT_MS * (1 - 2 * APPROACH));

/** @param {Board} board */
export function celebrate(board) {
  if (!motionWanted()) return;
  const { width, height } = board.measures;
  const { clientWidth, clientHeight } = board.node;
  const centre = { x: (clientWidth - width) / 2, y: (clientHeight - height) / 2 };
  const reach = { y: centre.y * 0.96, x: Math.min(centre.x - width * 0.25, centre.y * 2) };
  const fromTop = board.sprites
    .flatMap((sprite) => (sprite.place ? { sprite, home: sprite.place } : []))
    .sort(({ home }, { home: next }) => next.index - home.index || next.x - home.x);

  fromTop.forEach(({ sprite, home }, order) => {
    const ring = Array.from({ length: FRAMES + 1 }, (_, frame) => {
      const turns = (TURNS * frame) / FRAMES - order * SPACING;
      const at = {
        x: centre.x + reach.x * Math.sin(2 * Math.PI * turns),
        y: centre.y - reach.y * Math.cos(2 * Math.PI * turns),
      };
      const when = APPROACH + ((1 - 2 * APPROACH) * frame) / FRAMES;
      return { translate: offset(at, home), rotate: `${turns}turn`, offset: when };
    });
    const rest = { translate: "0 0", easing: "ease-in" };
    sprite.fly([{ ...rest, rotate: "0turn" }, ...ring, { ...rest, rotate: "1turn" }], null, {
      duration: FLIGHT_MS,
      delay: order * STEP_MS,
      easing: "linear",
    });
  });
}
