// The portraits on the court cards. They are drawn about x = 0, from y = 32 down to y = 134.

import { pip } from "./glyphs.js";

const GOLD = "#eebb45";
const LINE = "#35262b";
const WHITE = "#fffdf6";
const STEEL = "#dbe3ec";

/** @typedef {{robe: string, trim: string, sky: string, skin: string, hair: Record<string, string>}} House */
/** @type {Record<string, House>} */
const HOUSES = {
  C: house("#27655a", "#c8463c", "#e0ecdf", "#e9b98f", ["#2f2a30", "#54331f", "#6b4a36"]),
  D: house("#d9622b", "#24528f", "#fcebcf", "#fbd9b8", ["#b9622c", "#c9502a", "#d9a04a"]),
  H: house("#c5252f", "#24528f", "#fbe3dd", "#fbd9bd", ["#e2ad4e", "#e9bb5c", "#f1ede4"]),
  S: house("#27406f", "#c5303a", "#dee6f3", "#f5cfae", ["#6b4226", "#2f2a36", "#b9bec8"]),
};

/**
 * @param {string} robe @param {string} trim @param {string} sky @param {string} skin
 * @param {string[]} hair of the Jack, the Queen and the King
 */
function house(robe, trim, sky, skin, [J, Q, K]) {
  return { robe, trim, sky, skin, hair: { J, Q, K } };
}

/** @param {string} fill @param {string} outline */
const shape = (fill, outline) => `<path fill="${fill}" d="${outline}"/>`;
/** @param {string} course */
const line = (course, colour = LINE, width = 0.7) =>
  `<path fill="none" stroke="${colour}" stroke-width="${width}" d="${course}"/>`;
/** @param {string} fill @param {number} x @param {number} y @param {number} radius */
const bead = (fill, x, y, radius) =>
  `<circle fill="${fill}" cx="${x}" cy="${y}" r="${radius}" stroke-width=".5"/>`;
/** @param {string[]} parts */
const bothSides = (...parts) => `${parts.join("")}<g transform="scale(-1 1)">${parts.join("")}</g>`;
/** @param {string} suit @param {number} y */
const brooch = (suit, y) => bead(GOLD, 0, y, 8.2) + bead(WHITE, 0, y, 6.4) + pip(suit, 0, y, 8.6);

/** @param {string} skin */
function face(skin) {
  return [
    shape(skin, "M-5.5 84v12Q0 103 5.5 96V84Z"),
    shape(skin, "M-13 58v15C-13 83-6.5 90 0 90s13-7 13-17V58Z"),
    bothSides(
      `<circle cx="8" cy="78" r="3" fill="#e8695c" opacity=".3" stroke="none"/>`,
      `<path fill="#fff" stroke-width=".4" d="M2.8 71.4Q6 68 9.6 71.2 6 73.6 2.8 71.4Z"/>`,
      `<circle cx="6.1" cy="70.9" r="1.6" fill="${LINE}" stroke="none"/>`,
      line("M2.7 71.3Q6 67.7 10.2 71", LINE, 0.95),
      line("M2.8 66.8Q6.4 64.6 10.2 66.7", LINE, 0.85),
    ),
    line("M-.9 72.5-2 78.3Q0 79.9 2 78.5", "#9a5f45"),
  ].join("");
}

/** @param {House} colours @param {string} suit */
function king({ robe, trim, skin, hair }, suit) {
  const spots = [20, 103, 28, 107, 19, 112, 15.5, 121, 15, 129].flatMap((x, index, all) =>
    index % 2 ? [] : `M${x} ${all[index + 1] - 2}l1.2 3.6h-2.4Z`,
  );
  return [
    shape(robe, "M-40 134C-40 113-35 101-14 95h28C35 101 40 113 40 134Z"),
    shape(trim, "M-13 98h26v36h-26Z"),
    bothSides(
      line("M36 120Q29 124 28 133", GOLD, 1.4),
      shape(
        WHITE,
        "M10 94C21 96 30 99 34.5 106 31 113 25 114 22.5 119 20.5 123 20 128 20 134h-9C10 120 12 108 10 94Z",
      ),
      `<path fill="${LINE}" stroke="none" d="${spots.join("")}"/>`,
      shape(hair.K, "M12 57C19 62 19 73 20 81 24 85 22 93 16 93 12 93 10 89 10 85Z"),
      line("M16 66Q16.5 78 17 84 20 88 16.5 89.5"),
    ),
    face(skin),
    shape(
      hair.K,
      `M-13 73C-16 88-11 101 0 109 11 101 16 88 13 73 12 79 9.5 82 6 82.5 5 88-5 88-6 82.5-9.5 82-12 79-13 73Z`,
    ),
    line(
      "M0 92v12M-5 91Q-5.5 97-3.5 101M5 91Q5.5 97 3.5 101M-9.5 87Q-9.5 92-8 95M9.5 87Q9.5 92 8 95",
      LINE,
      0.45,
    ),
    line("M-2.4 84.6Q0 85.8 2.4 84.6", "#b5483f", 1.1),
    bothSides(shape(hair.K, "M0 80.6C3.5 78.8 6 82 10.5 80.8 9.5 85.5 3 85 0 82.6Z")),
    shape(trim, "M-15 56C-18 40 18 40 15 56Z"),
    shape(GOLD, "M-15 58-21 42-13.5 49-10 40.5-5 48.5 0 38 5 48.5 10 40.5 13.5 49 21 42 15 58Z"),
    shape(GOLD, "M-16 55Q0 52 16 55L15 62Q0 59-15 62Z"),
    bothSides(bead(WHITE, 21, 41.5, 1.9), bead(WHITE, 10, 40, 1.7), bead(trim, 9, 57.7, 1.5)),
    bead(WHITE, 0, 37.3, 2.1),
    bead(robe, 0, 57, 2.1),
    brooch(suit, 121),
    shape(STEEL, "M-35.5 110V54L-32.5 46-29.5 54v56Z"),
    line("M-32.5 55v53", "#8d99a8"),
    shape(GOLD, "M-40 109h15q2 2 0 4h-5.5v15h-4v-15H-40q-2-2 0-4Z"),
    bead(GOLD, -32.5, 129.5, 2.7),
    hand(skin, -32.5, 115.5),
  ];
}

/** @param {House} colours @param {string} suit */
function queen({ robe, trim, skin, hair }, suit) {
  const pearls = [
    [8.3, 98.5],
    [6.3, 101.5],
    [3.4, 103.5],
  ];
  const petals = [
    [0, -4.3],
    [4.1, -1.3],
    [2.5, 3.5],
    [-2.5, 3.5],
    [-4.1, -1.3],
  ];
  return [
    shape(
      hair.Q,
      `M0 50C-15 50-20 61-19.5 73-19 82-26 87-24 96-23 102-27 105-24 110H24
      C27 105 23 102 24 96 26 87 19 82 19.5 73 20 61 15 50 0 50Z`,
    ),
    bothSides(line("M16.5 74C16 83 22 88 20.5 97M13 86Q17 92 15 98", LINE, 0.45)),
    shape(robe, "M-37 134C-39 115-33 104-18 101h36C33 104 39 115 37 134Z"),
    shape(trim, "M-15 112h30l-5 22h-20Z"),
    shape(skin, "M-5.5 93C-7 99-13 100-19 102-15 119 15 119 19 102 13 100 7 99 5.5 93Z"),
    bothSides(
      shape(
        WHITE,
        "M0 113C9 113 16 108 18 100.5L25 102.5Q26.5 107 22.5 108.5 22.5 113.5 17.5 113.5 16 118.5 11 117 7 121.5 0 119Z",
      ),
      line("M16 117 11.5 133.5M35.5 117Q28 118 24 125L23 133.5", GOLD, 1.4),
    ),
    face(skin),
    `<path fill="#c9313d" stroke="none" d="M-3.7 83.2Q-1.5 81 0 82.1 1.5 81 3.7 83.2 0 87.4-3.7 83.2Z"/>`,
    bothSides(
      shape(hair.Q, "M0 55v3C3 63 9 62 12.2 69L13.5 76C18 68 17 57 10 54Z"),
      bead(GOLD, 13.6, 80, 1.7),
      ...pearls.map(([x, y]) => bead(WHITE, x, y, 1.6)),
    ),
    bead(trim, 0, 105, 2.2),
    shape(
      GOLD,
      "M-13 57-18 44Q-12 50-8.5 41.5-4.5 49 0 38 4.5 49 8.5 41.5 12 50 18 44L13 57Q0 53-13 57Z",
    ),
    line("M-14 53.5Q0 49.5 14 53.5"),
    bothSides(bead(WHITE, 18, 43.5, 1.7), bead(WHITE, 8.5, 41, 1.7)),
    bead(WHITE, 0, 37.5, 2),
    bead(robe, 0, 47.3, 1.9),
    brooch(suit, 123),
    line("M-30 128Q-33 108-32.5 86", "#3c7d45", 1.6),
    shape("#55a05c", "M-32.5 102Q-41 100-40.5 92-33.5 94-32.5 102Z"),
    ...petals.map(([x, y]) => bead("#e2505c", x - 32.5, y + 81, 3.7)),
    bead(GOLD, -32.5, 81, 2.5),
    hand(skin, -31, 115),
  ];
}

/** @param {House} colours @param {string} suit */
function jack({ robe, trim, skin, hair }, suit) {
  return [
    shape(robe, "M-39 134C-39 114-34 103-12 97h24C34 103 39 114 39 134Z"),
    shape(trim, "M0 98h12Q20 99 22 101L19 134H0Z"),
    bothSides(
      shape(GOLD, "M19 99.5C30 101 37 107 38.5 117Q27 113 21 120Z"),
      line("M25 103 25.5 115M30 105.5 31 114M34 109 35 114.5", robe, 1.7),
      shape(hair.J, "M12 58C19 62 18 72 18.5 78 23 81 21 90 15 89.5 11 89 9 86 9 82Z"),
      line("M15.5 68Q15 76 15.5 81 19 84 15.5 86", LINE, 0.45),
    ),
    line("M0 100v33.5", GOLD, 2),
    face(skin),
    line("M-3.4 83Q0 85.4 3.4 83", "#b5483f", 1.1),
    bothSides(shape(WHITE, "M0 99 6.5 92 16 97.5 9 108Z")),
    shape(hair.J, "M-14 58V71C-11 68-10 65-9.5 62.5-3 65 5 63.5 8.5 61.5 9.5 65 11 68 14 71V58Z"),
    shape(
      WHITE,
      "M8 52C10 39 24 33 37 38 33 39 33 41 34 43 30 43 29 45 29 47.5 22 47 17 50 13 55Z",
    ),
    line("M12 51Q19 39.5 32 39", "#a9a08f"),
    shape(robe, "M-15 58C-27 55-24 44-8 42.5 5 41 20 45 19 52L15 58Z"),
    shape(trim, "M-16 55.5Q0 51.5 16 54L15 60Q0 57.5-15 61.5Z"),
    bead(GOLD, 10, 55.5, 3),
    brooch(suit, 120),
    shape("#9a6a3c", "M-34 58h2.6v76H-34Z"),
    shape(
      STEEL,
      "M-32.7 40C-30 47-27.5 52-28.5 56L-31.4 61H-34L-36.9 56C-37.9 52-35.4 47-32.7 40Z",
    ),
    shape(GOLD, "M-36 61h6.6v3H-36Z"),
    shape(trim, "M-34.5 64h3.6l2 8h-7.6Z"),
    hand(skin, -32.5, 117),
  ];
}

/** @param {string} skin @param {number} x @param {number} y */
function hand(skin, x, y) {
  return `<rect x="${x - 4.7}" y="${y}" width="9.4" height="9.6" rx="3.4" fill="${skin}"/>
    ${line(`M${x - 4.5} ${y + 3.3}h5M${x - 4.5} ${y + 6.3}h5`, LINE, 0.45)}`;
}

/** @type {Record<string, typeof king>} */
const FIGURES = { J: jack, Q: queen, K: king };

/** The portrait of a court card, or nothing for any other. @param {string} card */
export function portrait([rank, suit]) {
  if (!(rank in FIGURES)) return "";
  const colours = HOUSES[suit];
  const facing = "DC".includes(suit) ? -1 : 1;
  return `<g transform="translate(50 0)scale(${facing} 1)" stroke="${LINE}" stroke-width=".7"
      stroke-linejoin="round" stroke-linecap="round">
    <rect x="-44" y="32" width="88" height="102" rx="4" fill="${colours.sky}" stroke="none"/>
    <circle cy="73" r="33" fill="#fff" fill-opacity=".6" stroke="${GOLD}" stroke-width=".8"/>
    ${FIGURES[rank](colours, suit).join("")}
    <rect x="-44" y="32" width="88" height="102" rx="4" fill="none" stroke="#c19a3f" stroke-width="1"/>
  </g>`;
}
