import { element, one } from "./dom.js";

const PATIENCE = 30_000;

/** @typedef {{text: string, at: (string | number)[]}} Problem */

/** Something that the server would not, or could not, do. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server was not reached
   * @param {string} [clause]
   * @param {Problem[]} [problems] of house rules
   */
  constructor(message, status, clause = "", problems = []) {
    super(message);
    this.status = status;
    this.clause = clause;
    this.problems = problems;
  }
}

/**
 * @param {string} method
 * @param {string} url
 * @param {object} [body] a file is sent as it is
 * @returns {Promise<any>}
 */
export async function request(method, url, body) {
  let response;
  let reply;
  try {
    const headers = { "Content-Type": "application/json" };
    const file = body instanceof File;
    const sent = file ? body : body && JSON.stringify(body);
    // A request that hangs would hold up all that wait behind it.
    const signal = file ? null : AbortSignal.timeout(PATIENCE);
    response = await fetch(url, { method, headers, body: sent ?? null, signal });
    reply = await response.json();
  } catch {
    throw new Refusal("Dura Lex cannot be reached. Your game is saved.", 0);
  }
  if (!response.ok) throw new Refusal(reply.error, response.status, reply.clause, reply.problems);
  return reply;
}

/**
 * A plain link would leave the page if it were refused.
 * @param {string} url
 */
export async function saveFile(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Refusal((await response.json()).error, response.status);
  const [, download = ""] = response.headers.get("Content-Disposition")?.split('"') ?? [];
  element("a", { href: URL.createObjectURL(await response.blob()), download }).click();
}

/**
 * Does something, and says in a place's `.problem` why it failed.
 * @param {Element} place
 * @param {() => Promise<unknown>} action
 */
export async function reporting(place, action) {
  const problem = one(".problem", HTMLElement, place);
  problem.textContent = "";
  try {
    await action();
  } catch (error) {
    problem.textContent = error instanceof Error ? error.message : String(error);
    problem.scrollIntoView({ block: "nearest" });
  }
}
