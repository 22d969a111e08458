// The global rankings in words.

import { figure } from "../words.js";

/** @import {View} from "../session/types.js" */
/** @import {Account} from "./types.js" */

/** @param {Account} account @param {number} draw */
export function worldRank({ ranks }, draw) {
  const own = ranks.find((rank) => rank.draw === draw);
  return own && `Global rank ${figure(own.rank)} of ${figure(own.players)}.`;
}

/** What the win banner says of this win and the server. @param {View} view @returns {string} */
export const winOnServer = (view) =>
  (view.ranked && worldRank(view.account, view.spread.draw)) || "";
