/** A page's line to its table. It finds its way back by itself, and no move is lost or made twice. */

import { Refusal } from "../api.js";
import { complain } from "../ui/toast.js";
import { showEnd, showReconnecting } from "./status.js";
import { openSocket, openStream } from "./transports.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} ready
 * @property {boolean} here
 * @property {boolean} vacant
 * @property {any} options
 */

/**
 * @template [Game=any]
 * @typedef {object} View
 * @property {number} seq
 * @property {{id: string, game: string, title: string, code: string | null, status: "lobby" | "playing" | "over", settings: any,
 *   seat_range: [number, number], bot_levels: string[], spectators: number, next: string | null, seats: Seat[]}} table
 * @property {{seats: number[], host: boolean}} you
 * @property {Game | null} game
 */

/**
 * @typedef {object} Link
 * @property {(seat: number | null, move: object) => Promise<void>} move Settles after the view that shows it.
 * @property {(type: string, fields?: object) => Promise<void>} command
 * @property {(seat: number, input: Uint8Array) => void} steer
 */

const PROTOCOL = 1;
const WATCH_MS = 500;
const MOST_SILENT_WATCHES = 8; // The server beats every second.
const RETRY_MS = [100, 300, 600, 1000, 1000, 1000, 1000, 1000, 2000];
const PASSING = ["reconnect", "unavailable"];

/**
 * @param {string} tableId
 * @param {{onView: (view: View) => void, onFrame?: (frame: ArrayBuffer) => void}} handlers
 * @returns {Link}
 */
export function connect(tableId, { onView, onFrame }) {
  const path = `/api/tables/${tableId}`;
  /** @type {Map<string, {text: string, resolve: () => void, reject: (refusal: Refusal) => void}>} */
  const unanswered = new Map();
  /** @type {import("./transports.js").Transport | null} */
  let transport = null;
  /** @type {View | null} */
  let latest = null;
  let isGreeted = false;
  let hasEnded = false;
  let failures = 0;
  let silentWatches = 0;
  let socketsWork = false;

  function open() {
    if (transport || hasEnded) return;
    silentWatches = 0;
    // Until a socket has worked once, every other try is without one.
    const useStream = !("WebSocket" in window) || (!socketsWork && failures % 2 === 1);
    const handlers = {
      /** @param {any} message */
      onMessage(message) {
        silentWatches = 0;
        socketsWork ||= !useStream;
        hear(message);
      },
      /** @param {ArrayBuffer} frame */
      onFrame(frame) {
        silentWatches = 0;
        onFrame?.(frame);
      },
      onClose: () => retry(),
    };
    try {
      transport = (useStream ? openStream : openSocket)(path, handlers);
    } catch {
      retry();
    }
  }

  function hangUp() {
    transport?.close();
    transport = null;
    isGreeted = false;
  }

  /** @param {string} [reason] */
  function retry(reason) {
    hangUp();
    if (hasEnded) return;
    if (failures >= (latest ? 1 : 2)) showReconnecting(reason ?? "The connection was lost.");
    setTimeout(open, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)] * (0.75 + Math.random() / 2));
  }

  /** @param {any} message */
  function hear(message) {
    if (message.type === "hello") greet(message.protocol);
    else if (message.type === "view") see(message);
    else if (message.type === "result") settle(message);
    else if (message.type === "closed" && PASSING.includes(message.code)) retry(message.reason);
    else if (message.type === "closed") end(new Refusal(message.code, message.reason));
  }

  /** @param {number} protocol */
  function greet(protocol) {
    if (protocol !== PROTOCOL) return end(new Refusal("outdated", "Manors has been updated. Load the page again."));
    isGreeted = true;
    failures = 0;
    showReconnecting(null);
    // The server knows each by its id, so one that did arrive is not made again.
    for (const { text } of unanswered.values()) transport?.send(text);
  }

  /** @param {View} view */
  function see(view) {
    const before = latest;
    latest = view;
    if (before && !before.table.next && view.table.next) return goOn(view.table.next);
    onView(view);
    if (!before) carryOn(view, link);
  }

  /**
   * @param {string} nextTable
   * @param {string} [fragment]
   */
  function goOn(nextTable, fragment = "") {
    hasEnded = true;
    hangUp();
    location.assign(`/t/${nextTable}${location.search}${fragment}`);
  }

  /** @param {{id: string, ok: boolean, code: string, reason: string}} result */
  function settle({ id, ok, code, reason }) {
    const waiting = unanswered.get(id);
    if (!waiting || code === "reconnect") return;
    unanswered.delete(id);
    if (ok) waiting.resolve();
    else waiting.reject(new Refusal(code, reason));
  }

  /** @param {Refusal} refusal */
  function end(refusal) {
    hasEnded = true;
    hangUp();
    showEnd(refusal);
  }

  /** @type {Link} */
  const link = {
    move: (seat, move) => link.command("move", { seat, move }),
    command: (type, fields = {}) =>
      new Promise((resolve, reject) => {
        if (type === "again" && latest?.table.next) return goOn(latest.table.next, "#again");
        const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
        const text = JSON.stringify({ type, id, ...fields });
        unanswered.set(id, { text, resolve, reject });
        if (isGreeted) transport?.send(text);
      }),
    steer(seat, input) {
      if (isGreeted) transport?.steer(Uint8Array.of(seat, ...input));
    },
  };

  // Silence is counted in turns of this timer, so a page that was itself asleep does not blame the line.
  setInterval(() => transport && ++silentWatches > MOST_SILENT_WATCHES && retry(), WATCH_MS);
  addEventListener("online", open);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  open();
  return link;
}

/**
 * The page before may have left a wish in the fragment: a name to sit under, or to play again.
 * @param {View} view
 * @param {Link} link
 */
function carryOn(view, link) {
  const asked = new URLSearchParams(location.hash.slice(1));
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  if (asked.has("again") && view.table.status === "over") link.command("again").catch(complain);
  const name = asked.get("name");
  if (name === null) return;
  // Known by its name, since seats move up when one is removed.
  const seat = view.you.seats.find((own) => view.table.seats[own].name === asked.get("was")) ?? view.you.seats[0];
  if (seat === undefined) link.command("sit", { name }).catch(complain);
  else if (view.table.seats[seat]?.name !== name) link.command("rename", { seat, name }).catch(complain);
}
