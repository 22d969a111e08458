// Telling Python whether anyone can see the cards, so that the clock runs only then.

/** @import {Session} from "./session.js" */

// presence.py stops the clock when three of these go missing.
const HEARTBEAT_MS = 2000;

/**
 * Returns a function to call when the table is covered or uncovered by a dialog.
 * @param {Element} table @param {Session} session @param {AbortSignal} closed
 */
export function reportPresence(table, session, closed) {
  let [onScreen, covered, reported] = [false, false, false];
  const report = () => {
    const visible = onScreen && !covered && !document.hidden && !closed.aborted;
    if (visible !== reported) session.tell({ type: visible ? "here" : "away" });
    reported = visible;
  };
  const sight = new IntersectionObserver((entries) => {
    onScreen = entries.at(-1)?.isIntersecting ?? false;
    report();
  });
  const heartbeat = setInterval(() => {
    const underway = session.view?.phase === "running" || session.view?.phase === "away";
    if (reported && underway && session.health !== "lost") session.tell({ type: "here" });
  }, HEARTBEAT_MS);

  sight.observe(table);
  document.addEventListener("visibilitychange", report, { signal: closed });
  addEventListener("pagehide", () => session.tell({ type: "away" }), { signal: closed });
  closed.addEventListener("abort", () => {
    sight.disconnect();
    clearInterval(heartbeat);
    report();
  });
  return (/** @type {boolean} */ isCovered) => {
    covered = isCovered;
    report();
  };
}
