// Signing in to the global rankings. The password goes to Python in a message and is kept nowhere.

import { field, form, note, row, Slot, submitButton } from "../controls/controls.js";
import { button, element, fill } from "../dom.js";
import { counted } from "../words.js";
import { worldRank } from "./words.js";

/** @import {Session} from "../session/session.js" */
/** @import {Input} from "../session/types.js" */
/** @import {Account} from "./types.js" */

export class AccountPanel {
  #content = element("div", "kl-stack");
  #task = element("div", "kl-answer");
  #outcome = new Slot();
  #shown = "";
  node = element("div", "kl-stack", this.#content, this.#task, this.#outcome.node);

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {Account} account */
  show(account) {
    const key = JSON.stringify(account);
    if (key === this.#shown) return;
    this.#shown = key;
    if (!account.signed_in) fill(this.#task);
    const problem = account.problem && element("p", "kl-problem", account.problem);
    fill(
      this.#content,
      ...(account.signed_in ? this.#member(account) : this.#signIn(account)),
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
      row(
        button("Sign out", signOut),
        button("Change password", () => this.#open(this.#changePassword())),
        button("Delete account", () => this.#open(this.#deleteAccount())),
      ),
    ];
  }

  /** @param {Account} account */
  #signIn({ server, name }) {
    const inputs = {
      server: input("text", "url", { placeholder: "https://", value: server ?? "" }),
      name: input("text", "username", { value: name ?? "" }),
      password: input("password", "current-password"),
    };
    /** @param {boolean} register */
    const signIn = (register) =>
      fields.reportValidity() && this.#send({ type: "sign_in", register, ...valuesOf(inputs) });
    const fields = form(
      () => signIn(false),
      field("Server", inputs.server),
      field("Name", inputs.name),
      field("Password", inputs.password),
      row(
        submitButton("Sign in"),
        button("Register", () => signIn(true)),
      ),
    );
    return [note("Sign in to a rankings server, and your wins go up to it by themselves."), fields];
  }

  #changePassword() {
    const inputs = {
      password: input("password", "current-password"),
      new_password: input("password", "new-password"),
    };
    // There is no password reset, so a slip of the finger would cost the account.
    const again = input("password", "new-password");
    const fields = form(
      () => this.#send({ type: "change_password", ...valuesOf(inputs) }, "Password changed."),
      note("This signs you out on every other machine."),
      field("Present password", inputs.password),
      field("New password", inputs.new_password),
      field("New password again", again),
      row(submitButton("Save the password"), this.#cancel()),
    );
    fields.addEventListener("input", () => {
      const same = again.value === inputs.new_password.value;
      again.setCustomValidity(same ? "" : "The two new passwords differ.");
    });
    return fields;
  }

  #deleteAccount() {
    const password = input("password", "current-password");
    return form(
      () => this.#send({ type: "delete_account", password: password.value }, "Account deleted."),
      note("Your account and its scores leave the server for good. Your library keeps its games."),
      field("Password", password),
      row(submitButton("Delete it for good"), this.#cancel()),
    );
  }

  #cancel() {
    return button("Cancel", () => this.#open(null));
  }

  /** @param {HTMLFormElement | null} task */
  #open(task) {
    fill(this.#task, task);
    fill(this.#outcome.node);
    task?.querySelector("input")?.focus();
  }

  /** Send a password, after a warning if it would travel in the clear. @param {Input} wish */
  #send(wish, success = "") {
    const task = this.#task.firstChild;
    /** @param {string | null} warning */
    const show = (warning) => {
      if (!warning) {
        task?.remove();
        return [success && note(success)];
      }
      const insist = () => this.#send({ ...wish, despite_plain_http: true }, success);
      return [
        element("p", { class: "kl-problem", role: "alert" }, warning),
        row(button("Send it anyway", insist)),
      ];
    };
    this.#outcome.load(this.session.ask(wish), show, "Asking the server…");
  }
}

/** @param {string} type @param {string} autocomplete @param {Record<string, string>} more */
const input = (type, autocomplete, more = {}) =>
  element("input", { type, autocomplete, required: true, ...more });

/** @param {Record<string, HTMLInputElement>} inputs */
const valuesOf = (inputs) =>
  Object.fromEntries(Object.entries(inputs).map(([name, { value }]) => [name, value]));
