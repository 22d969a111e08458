// The entry point of the read-only Board widget.

import { element } from "../dom.js";
import { followTheme } from "../theme.js";
import { FrameViewer } from "./frame.js";

/** @import {Model} from "../notebook_table.js" */

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const viewer = new FrameViewer();
    const show = () => viewer.show(model.get("_frame"));
    const table = element("div", "kl-table kl-read-only", viewer.node);
    const unfollow = followTheme(table);
    el.append(element("div", "kl-room", table));
    model.on("change:_frame", show);
    show();
    return () => {
      unfollow();
      viewer.close();
    };
  },
};
