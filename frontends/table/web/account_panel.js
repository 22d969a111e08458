// Signing in to the global rankings. The password goes to Python in a message and is kept nowhere.

import { field, form, note, row, Slot, submitButton } from "./controls.js";
import { button, element, fill } from "./dom.js";
import { counted, worldRank } from "./words.js";

/** @import {Session} from "./session.js" */
/** @import {Account} from "./types.js" */

export class AccountPanel {
  #content = element("div", "kl-stack");
  #outcome = new Slot();
  #shown = "";
  node = element("div", "kl-stack", this.#content, this.#outcome.node);

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {Account} account */
  show(account) {
    const key = JSON.stringify(account);
    if (key === this.#shown) return;
    this.#shown = key;
    const problem = account.problem && element("p", "kl-problem", account.problem);
    fill(
      this.#content,
      ...(account.signed_in ? this.#member(account) : this.#form(account)),
      problem,
    );
  }

  /** @param {Account} account */
  #member(account) {
    const { name, server, points, waiting } = account;
    const signOut = () =>
      this.#outcome.load(this.session.ask({ type: "sign_out" }), (warning) => [
        warning && note(warning),
      ]);
    return [
      element("p", {}, "Signed in as ", element("strong", {}, name), ` at ${server}.`),
      ...[1, 3].map((draw) => note(`Draw ${draw}: ${worldRank(account, draw) ?? "no rank yet."}`)),
      points !== null && note(`${counted(points, "point")} on the server.`),
      waiting > 0 && note(`${counted(waiting, "win")} waiting to be sent.`),
      row(button("Sign out", signOut)),
    ];
  }

  /** @param {Account} account */
  #form(account) {
    const inputs = {
      Server: element("input", {
        type: "text",
        required: true,
        placeholder: "https://",
        value: account.server ?? "",
      }),
      Name: element("input", {
        type: "text",
        required: true,
        autocomplete: "username",
        value: account.name ?? "",
      }),
      Password: element("input", {
        type: "password",
        required: true,
        autocomplete: "current-password",
      }),
    };
    /** @param {boolean} register @param {string | null} despite the server that the player was warned of */
    const signIn = (register, despite = null) => {
      if (!fields.reportValidity()) return;
      const [server, name, password] = Object.values(inputs).map(({ value }) => value);
      const wish = {
        type: "sign_in",
        server,
        name,
        password,
        register,
        despite_plain_http: server === despite,
      };
      const warn = (/** @type {string} */ warning) => [
        element("p", { class: "kl-problem", role: "alert" }, warning),
        row(button("Send it anyway", () => signIn(register, server))),
      ];
      this.#outcome.load(
        this.session.ask(wish),
        (warning) => (warning ? warn(warning) : []),
        "Asking the server…",
      );
    };
    const fields = form(
      () => signIn(false),
      ...Object.entries(inputs).map(([label, input]) => field(label, input)),
      row(
        submitButton("Sign in"),
        button("Register", () => signIn(true)),
      ),
    );
    return [note("Sign in to a rankings server, and your wins go up to it by themselves."), fields];
  }
}
