// The dialog that replays a game, event by event.

import { iconButton, row, Slot, selector } from "../controls/controls.js";
import { icon } from "../controls/icons.js";
import { button, element, fill, setText } from "../dom.js";
import { clockText } from "../words.js";
import { FrameViewer } from "./frame.js";

/** @import {Sheet} from "../dialogs/dialog.js" */
/** @import {Table} from "../table.js" */
/** @import {Frame} from "../session/types.js" */
/** @typedef {Record<"seq" | "events" | "moves" | "clock_ms" | "wait", number> & {frame: Frame}} Step */

const SPEEDS = { 1: "Recorded pace", 2: "2× pace", 4: "4× pace", 16: "16× pace" };

/** @param {Table} table @param {string} game @param {boolean} won @returns {Sheet} */
export function replaySheet({ session }, game, won) {
  const [viewer, outcome, outlooks] = [new FrameViewer(), new Slot(), new Slot()];
  const slider = element("input", {
    type: "range",
    min: 1,
    max: 1,
    value: 1,
    "aria-label": "Event",
  });
  const place = element("span", "kl-note");
  const speed = selector("Speed", SPEEDS, () => {});
  const play = iconButton("play", "Play", () => {
    setPlaying(!playing);
    if (playing) go(slider.value === slider.max ? 1 : slider.valueAsNumber + 1);
  });
  let [playing, asking, timer] = [false, false, 0];

  const setPlaying = (/** @type {boolean} */ on) => {
    playing = on;
    clearTimeout(timer);
    play.ariaPressed = String(on);
    fill(play, icon(on ? "pause" : "play"));
  };
  /** @param {Step} step */
  const show = ({ frame, seq, events, moves, clock_ms, wait }) => {
    slider.max = String(events);
    viewer.show(frame);
    setText(place, `Event ${seq} of ${events} · move ${moves} · ${clockText(clock_ms)}`);
    if (seq !== slider.valueAsNumber) ask(slider.valueAsNumber);
    else if (seq === events) setPlaying(false);
    else if (playing) timer = setTimeout(() => go(seq + 1), (1000 * wait) / Number(speed.value));
    return [];
  };
  // One question at a time: a fast scrub skips the frames between.
  const ask = (/** @type {number} */ seq) => {
    if (asking) return;
    asking = true;
    const answered = () => {
      asking = false;
    };
    outcome.load(session.ask({ type: "replay", game, seq }).finally(answered), show);
  };
  const go = (/** @type {number} */ seq) => {
    clearTimeout(timer);
    slider.value = String(seq);
    ask(slider.valueAsNumber);
  };
  const colour = () =>
    outlooks.load(session.ask({ type: "outlooks", game }), bands, "Asking the solver…");

  slider.addEventListener("input", () => go(slider.valueAsNumber));
  ask(0);
  if (won) colour();
  else fill(outlooks.node, row(button("Show where it was winnable (counts as a hint)", colour)));
  const controls = row(
    iconButton("first", "First event", () => go(1)),
    iconButton("back", "Previous event", () => go(slider.valueAsNumber - 1)),
    play,
    iconButton("forward", "Next event", () => go(slider.valueAsNumber + 1)),
    iconButton("last", "Last event", () => go(Number(slider.max))),
    speed,
    place,
  );
  return {
    title: "Replay",
    wide: true,
    body: [outcome.node, viewer.node, controls, slider, outlooks.node],
    onClose() {
      setPlaying(false);
      viewer.close();
    },
  };
}

/** @param {[string, number][]} runs each outlook, with the number of events that share it */
function bands(runs) {
  const parts = runs.map(([outlook, events]) =>
    element("span", { "data-outlook": outlook, style: `flex: ${events}` }),
  );
  const key = ["winnable", "lost", "unknown"].map((outlook) =>
    element("span", "kl-key", element("span", { "data-outlook": outlook }), outlook),
  );
  return [element("div", "kl-bands", ...parts), row(...key)];
}
