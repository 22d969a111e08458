// Suits and ranks as paths, so that cards look the same whatever fonts are installed.

/** Each suit fills a box from -10 to 10. @type {Record<string, string>} */
const SUITS = {
  C: `M0-10a4.7 4.7 0 0 0-3.7 7.6A4.7 4.7 0 1 0-.9 3.7C-1 6.5-1.9 8.6-3.7 10h7.4
      C1.9 8.6 1 6.5 .9 3.7A4.7 4.7 0 1 0 3.7-2.4 4.7 4.7 0 0 0 0-10Z`,
  D: "M0-10.5Q3.5-4.8 8.3 0 3.5 4.8 0 10.5-3.5 4.8-8.3 0-3.5-4.8 0-10.5Z",
  H: `M0 10C-2.4 5.6-9.6 1.4-9.6-4.2-9.6-7.3-7.4-9.4-4.8-9.4-2.4-9.4-.6-7.8 0-5.4
      .6-7.8 2.4-9.4 4.8-9.4 7.4-9.4 9.6-7.3 9.6-4.2 9.6 1.4 2.4 5.6 0 10Z`,
  S: `M0-10.3C-2.4-6-9.1-2.9-9.1 2.1-9.1 4.8-7.2 6.5-4.9 6.5-3.1 6.5-1.7 5.6-.9 4.2
      -1 6.7-1.9 8.7-3.6 10h7.2C1.9 8.7 1 6.7 .9 4.2 1.7 5.6 3.1 6.5 4.9 6.5
      7.2 6.5 9.1 4.8 9.1 2.1 9.1-2.9 2.4-6 0-10.3Z`,
};

/** Each rank is a stroke 20 high and, but for the ten, 14 wide. @type {Record<string, string>} */
const RANKS = {
  A: "M0 20 7.5 0 15 20M2.8 14h9.4",
  2: "M1 5.2C1 2 3.6 0 7 0s6 2.1 6 5.3C13 10.5 1.5 13.5 1 20h12.4",
  3: "M1.5 0h11L6 8c4.5-.3 7.2 2 7.2 5.8S10.6 20 6.8 20C4 20 1.8 18.8 .8 16.5",
  4: "M10.5 20V0L0 14.2h14.5",
  5: `M12.2 0H2.8L1.8 9C3 8 4.8 7.3 6.9 7.3c3.7 0 6.3 2.5 6.3 6.2S10.5 20 6.7 20
      C4 20 1.9 18.8 .9 16.7`,
  6: "M10.5 0C5 1.2 .9 6.5 .9 13.8a6.2 6.2 0 1 0 12.4 0 6.2 6.2 0 1 0-12.4 0",
  7: "M.8 0h12.4C8.5 6 5.8 12 5.2 20",
  8: "M7 9.2a5.3 4.6 0 1 1 .01 0M7 9.2a6.2 5.4 0 1 0 .01 0",
  9: "M3.5 20C9 18.8 13.1 13.5 13.1 6.2a6.2 6.2 0 1 0-12.4 0 6.2 6.2 0 1 0 12.4 0",
  T: "M-.5 2.5 2.8 0v20M14.2 0C10.6 0 9 3.8 9 10s1.6 10 5.2 10 5.2-3.8 5.2-10S17.8 0 14.2 0Z",
  J: "M6 0h5.5v14c0 3.8-2 6-5.5 6C3 20 1 18.3 .6 15.2",
  Q: "M7.8 0C3 0 .3 4 .3 10s2.7 10 7.5 10 7.5-4 7.5-10S12.6 0 7.8 0ZM9 14l7.3 6.6",
  K: "M1.2 0v20M13.2 0 1.2 12.5M5.6 8.4 14 20",
};

/**
 * A suit's sign, `size` high and centred on a point.
 * @param {string} suit @param {number} x @param {number} y @param {number} size
 */
export function pip(suit, x, y, size, upsideDown = false) {
  const scale = (upsideDown ? -size : size) / 20;
  return `<path stroke="none" transform="translate(${x} ${y})scale(${scale})" d="${SUITS[suit]}"/>`;
}

/**
 * A rank's letter or number, `size` high, from its top left corner.
 * @param {string} rank @param {number} x @param {number} y @param {number} size
 */
export function numeral(rank, x, y, size) {
  return `<path transform="translate(${x} ${y})scale(${size / 20})" d="${RANKS[rank]}" fill="none"
    stroke="currentColor" stroke-width="3.7" stroke-linecap="round" stroke-linejoin="round"/>`;
}
