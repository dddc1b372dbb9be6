/** Calls to the server's JSON routes. */

import { msg } from "./ui/messages.js";

/** The server, or the network, said no. `message` is fit to show to the player. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} reason
   * @param {any} [body] The whole answer, where it holds more than a reason.
   */
  constructor(code, reason, body) {
    super(reason);
    this.code = code;
    this.body = body;
  }
}

/**
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path
 * @param {unknown} [body] Sent as JSON, or as it is if it is a file.
 * @returns {Promise<any>}
 */
export async function api(method, path, body) {
  // This tells the server that this browser was given a cookie, and so should have sent it.
  /** @type {Record<string, string>} */
  const headers = { "X-Manors-Page": "1" };
  /** @type {RequestInit} */
  const request = { method, headers };
  if (body !== undefined) {
    const isFile = body instanceof Blob;
    request.body = isFile ? body : JSON.stringify(body);
    headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
  }
  const response = await fetch(path, request).catch(() => {
    throw new Refusal("offline", msg("The server cannot be reached. Check the connection and try again."));
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const reason = answer?.plain ?? answer?.reason ?? msg("The server answered {status}.", { status: response.status });
  throw new Refusal(answer?.code ?? "failed", reason, answer);
}

let isOpening = false;
// The Back button may bring the page back just as it was left.
addEventListener("pageshow", () => {
  isOpening = false;
});

/**
 * Make something, and go to its page. A second click meanwhile makes no other.
 * @param {string} path
 * @param {object} body
 * @param {string} [query] What the page's address ends with.
 */
async function makeAndOpen(path, body, query = "") {
  if (isOpening) return;
  isOpening = true;
  try {
    location.assign((await api("POST", path, body)).url + query);
  } catch (error) {
    isOpening = false;
    throw error;
  }
}

/**
 * @param {{game: string, settings?: object, seats?: {name?: string, bot?: string, options?: object}[], start?: boolean, challenge?: string}} table
 * @param {string} [query]
 */
export const openTable = (table, query) => makeAndOpen("/api/tables", table, query);

/** @param {{table: string} | {game: string, settings?: object, design?: string}} from A finished game, or the settings of a new one. */
export const openChallenge = (from) => makeAndOpen("/api/challenges", from);

/**
 * Sensors need HTTPS, where some browsers keep other cookies. So a private link takes the player there.
 * @param {string | undefined} secureUrl The server's HTTPS address.
 * @param {string} next The path to go on to.
 */
export async function secureLink(secureUrl, next) {
  const { hash } = new URL((await api("POST", "/api/me/link")).url);
  return `${secureUrl}/me/link?${new URLSearchParams({ next })}${hash}`;
}
