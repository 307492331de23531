/** Keeps the page in touch with the server, and says when it is not. */

import { Refusal, request } from "./api.js";
import { one } from "./dom.js";

/** @typedef {{length: number, asked: number[], news: string}} Signal */

const RETRY = 1500;
const GLANCE = 15_000;
/** The server sends a pulse every 15 seconds. */
const SILENCE = 40_000;

/**
 * @param {string} api the table's address
 * @param {(signal: Signal, afresh: boolean) => void} onSignal `afresh` after any gap
 * @param {(error: unknown) => void} onRefusal
 * @returns {() => void} starts again, for when something that was signalled could not be fetched
 */
export function keepInTouch(api, onSignal, onRefusal) {
  const banner = one("#offline", HTMLElement);
  /** @type {EventSource | undefined} */
  let events;
  let timer = 0;

  /** @param {number} delay */
  function connectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  function lost() {
    events?.close();
    banner.hidden = false;
    connectIn(RETRY);
  }

  /** An event stream does not tell why it failed, so this asks. */
  async function glance() {
    try {
      onSignal(await request("GET", `${api}/signal`), !banner.hidden);
      banner.hidden = true;
      connectIn(document.hidden ? GLANCE : RETRY);
    } catch (error) {
      if (error instanceof Refusal && error.status === 404) onRefusal(error);
      else lost();
    }
  }

  function connect() {
    events?.close();
    clearTimeout(timer);
    // A browser allows only six connections to one server, so a hidden tab gives up its own.
    if (document.hidden) return void glance();
    let afresh = true;
    const stream = new EventSource(`${api}/events`);
    events = stream;
    connectIn(SILENCE);
    stream.addEventListener("pulse", () => connectIn(SILENCE));
    stream.onmessage = ({ data }) => {
      banner.hidden = true;
      onSignal(JSON.parse(data), afresh);
      afresh = false;
    };
    stream.onerror = () => {
      stream.close();
      glance();
    };
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  connect();
  return lost;
}
