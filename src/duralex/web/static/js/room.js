/** Who is at the table, and which seats are this browser's. */

import { request } from "./api.js";
import { one } from "./dom.js";

/** @typedef {{limit: number, then_pass: boolean}} HighestBid */
/** @typedef {{at: number, seat: number, status: string}} Mark */

/**
 * @typedef {object} OwnSeat
 * @property {number} seat
 * @property {boolean} unread
 * @property {number} last_message
 * @property {{service: string, address: string} | null} address
 */

/**
 * @typedef {object} Listing
 * @property {string} game
 * @property {string[]} names
 * @property {string[]} seats
 * @property {boolean} curtain
 * @property {boolean} online
 * @property {boolean} closed
 * @property {number[]} winners
 * @property {number[]} taken
 * @property {number | null} deadline
 * @property {string | null} rematch
 * @property {string} position
 * @property {{id: string, to: Mark, agreed: number[]} | null} rollback
 */

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {Listing} listing
 * @property {boolean} host
 * @property {boolean} invited
 * @property {boolean} secrets
 * @property {OwnSeat[]} own
 */

/** @type {Room} */
export const room = JSON.parse(one(".table", HTMLElement).dataset.table ?? "");
export const api = `/api/v1/tables/${room.id}`;

export const ownSeats = () => room.own.map((own) => own.seat);
export const isOver = () => room.listing.closed || room.listing.winners.length > 0;

/** @param {number} seat */
export const nameOf = (seat) => room.listing.names[seat] ?? "";

/** @param {Mark} mark */
export const wordMark = (mark) => `${nameOf(mark.seat)}'s move (${mark.status})`;

/** @param {number} seat */
export function isFree(seat) {
  const { online, seats, taken } = room.listing;
  return online && seats[seat] === "human" && !taken.includes(seat);
}

/** The page begins again if its seats have changed, so that nothing of a lost one stays in it. */
export async function refreshRoom() {
  const before = String(ownSeats());
  Object.assign(room, await request("GET", `${api}/room`));
  if (String(ownSeats()) !== before) location.reload();
}

/**
 * Trades a link's key for a cookie. Browsers never send what follows the #, so no log has it.
 * @returns {Promise<boolean>} whether there was one, and the page is loading again
 */
export async function openLink() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key === null) return false;
  history.replaceState(null, "", location.pathname + location.search);
  await request("POST", `${api}/device`, { key });
  location.reload();
  return true;
}
