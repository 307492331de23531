/** Something that the server would not, or could not, do. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server was not reached
   * @param {string} [clause]
   */
  constructor(message, status, clause = "") {
    super(message);
    this.status = status;
    this.clause = clause;
  }
}

/**
 * @param {string} method
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, url, body) {
  let response;
  let reply;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(url, { method, headers, body: body ? JSON.stringify(body) : null });
    reply = await response.json();
  } catch {
    throw new Refusal("Dura Lex is not running. Start it again: your game is saved.", 0);
  }
  if (!response.ok) throw new Refusal(reply.error, response.status, reply.clause);
  return reply;
}
