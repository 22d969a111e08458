// The conversation with Python: numbered inputs out, views and replies in.

import { predict } from "./predict.js";

/** @import {Input, Link, Reply, View} from "./types.js" */

export const PATIENCE_MS = 2000;

export class Session {
  /** @type {View | null} */
  view = null;
  /** When the view arrived, for the clock. */
  viewedAt = 0;
  /** @type {"well" | "slow" | "lost"} */
  health = "well";
  onChange = () => {};
  #client = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #sent = 0;
  /** @type {{n: number, input: Input}[]} */
  #pending = [];
  /** @type {Map<number, (reply: Pick<Reply, "answer" | "error">) => void>} */
  #asked = new Map();
  #patience = 0;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  /** The cards as they will be once every input has been played. */
  get spread() {
    const inputs = this.view?.phase === "paused" ? [] : this.#pending.map(({ input }) => input);
    return this.view && predict(this.view.spread, inputs);
  }

  get settled() {
    return this.#pending.length === 0;
  }

  /** Send an input, and show what it will do. @param {Input} input */
  act(input) {
    if (this.health === "lost") {
      // If Python is there after all, its answer brings the table back.
      this.tell({ type: "hello" });
      return;
    }
    if (this.settled) this.#wait();
    this.#pending.push({ n: ++this.#sent, input });
    this.tell(input, this.#sent);
    this.onChange();
  }

  /** @param {string} button */
  press(button) {
    this.act({ type: "press", button });
  }

  /** Send an input and wait for its answer. Rejects with a sentence for the player. @param {Input} input @returns {Promise<any>} */
  ask(input) {
    return new Promise((resolve, reject) => {
      this.#asked.set(++this.#sent, ({ answer, error }) =>
        error === null ? resolve(answer) : reject(new Error(error)),
      );
      this.tell(input, this.#sent, true);
    });
  }

  /** Send an input with no more ado. @param {Input} input */
  tell(input, n = 0, asks = false) {
    try {
      this.link.send({ client: this.#client, n, asks, seen: this.view?.serial ?? 0, input });
    } catch {
      this.lose();
    }
  }

  /** @param {View | Reply} message */
  receive(message) {
    if (message.type === "reply") {
      if (message.client !== this.#client) return;
      this.#asked.get(message.n)?.(message);
      this.#asked.delete(message.n);
    } else if (message.serial > (this.view?.serial ?? 0)) {
      const handled = message.acks[this.#client] ?? 0;
      this.#pending = this.#pending.filter(({ n }) => n > handled);
      [this.view, this.viewedAt, this.health] = [message, performance.now(), "well"];
      this.#wait();
      this.onChange();
    }
  }

  /** Python has gone, and what it had not confirmed is taken back. */
  lose() {
    for (const answer of this.#asked.values()) answer({ answer: null, error: this.link.lost });
    this.#asked.clear();
    this.#pending = [];
    this.health = "lost";
    this.onChange();
  }

  #wait() {
    clearTimeout(this.#patience);
    this.#patience = setTimeout(() => {
      if (this.settled) return;
      this.health = "slow";
      this.onChange();
    }, PATIENCE_MS);
  }
}
