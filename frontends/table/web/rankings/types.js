// The shapes of the messages in rankings_messages.py, for the type checker.

/**
 * @typedef {object} Account
 * @property {boolean} signed_in
 * @property {string | null} server
 * @property {string | null} name
 * @property {number | null} points
 * @property {{draw: number, rank: number, players: number}[]} ranks
 * @property {number} waiting
 * @property {string | null} problem
 */

export {};
