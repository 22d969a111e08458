// The entry point of a shared page, which holds its game and any review, and asks nobody.

import { element } from "../dom.js";
import { standAlone } from "./alone.js";
import { Viewer } from "./viewer.js";

/** @import {Analysis, Recording} from "./types.js" */
/** @typedef {{recording: Recording, analyses: Record<number, Analysis>, links: string[][]}} Contents */

export default async function () {
  const { recording, analyses, links } = await contents();
  const review = Math.max(0, ...Object.keys(analyses).map(Number));
  const viewer = new Viewer(
    recording,
    { review: async (attempt) => analyses[attempt] ?? null },
    { review },
  );
  const anchors = links.map(([label, href]) => element("a", { href }, label));
  const main = element("main");
  document.body.append(...(links.length ? [element("nav", {}, ...anchors)] : []), main);
  standAlone(viewer, main);
  viewer.node.focus({ preventScroll: true });
}

/** @returns {Promise<Contents>} */
function contents() {
  const packed = atob(document.getElementById("game")?.textContent ?? "");
  const bytes = new Blob([Uint8Array.from(packed, (byte) => byte.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
