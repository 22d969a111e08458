// Changes in the chance, as they are shown.

/** A share of the chance in percentage points. @param {number} change */
export const points = (change) => Math.round(100 * change);

/** @param {number} change */
export const signedPoints = (change) =>
  `${points(change) < 0 ? "−" : "+"}${Math.abs(points(change))}`;
