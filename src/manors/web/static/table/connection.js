/** A page's connection to its table. It finds its way back by itself, and no move is lost or made twice. */

import { api, Refusal } from "../api.js";
import { msg } from "../ui/messages.js";
import { complain } from "../ui/toast.js";
import { showEnd, showNotice, showReconnecting } from "./status.js";
import { showPodium } from "./tally.js";
import { openSocket, openStream } from "./transports.js";

/**
 * @template [Game=any]
 * @typedef {Omit<import("./types.js").View, "type" | "game"> & {game: Game | null}} View
 */

/**
 * @typedef {object} Link
 * @property {(seat: number | null, move: object) => Promise<void>} move Settles after the view that shows it.
 * @property {(type: string, fields?: object) => Promise<void>} command
 * @property {(listener: (view: View) => void) => () => void} watch Hears each view from the latest on. Gives the way to stop.
 * @property {(seat: number, input: Uint8Array) => void} steer
 */

const PROTOCOL = 1;
const WATCH_MS = 500;
const MOST_SILENT_WATCHES = 8; // The server beats every second.
const RETRY_MS = [100, 300, 600, 1000, 1000, 1000, 1000, 1000, 2000];
const PASSING = ["reconnect", "unavailable"];

/**
 * @param {string} tableId
 * @param {{onView: (view: View) => void, onFrame?: (frame: ArrayBuffer) => void, onStatus?: (status: any) => void}} handlers
 * @returns {Link}
 */
export function connect(tableId, { onView, onFrame, onStatus }) {
  const path = `/api/tables/${tableId}`;
  /** @type {Map<string, {text: string, resolve: () => void, reject: (refusal: Refusal) => void}>} */
  const unanswered = new Map();
  /** @type {import("./transports.js").Transport | null} */
  let transport = null;
  /** @type {View | null} */
  let latest = null;
  /** @type {Set<(view: View) => void>} */
  const listeners = new Set();
  let isGreeted = false;
  let hasEnded = false;
  let failures = 0;
  let silentWatches = 0;
  let socketsWork = false;
  let isStreaming = false;

  function open() {
    if (transport || hasEnded) return;
    silentWatches = 0;
    // Until a socket has worked once, every other try is without one.
    isStreaming = !("WebSocket" in window) || (!socketsWork && failures % 2 === 1);
    if (isStreaming && document.hidden) return;
    const handlers = {
      /** @param {any} message */
      onMessage(message) {
        silentWatches = 0;
        socketsWork ||= !isStreaming;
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
      transport = (isStreaming ? openStream : openSocket)(path, handlers);
    } catch {
      retry();
    }
  }

  function disconnect() {
    transport?.close();
    transport = null;
    isGreeted = false;
  }

  /** @param {string} [reason] */
  function retry(reason) {
    disconnect();
    if (hasEnded) return;
    if (failures >= (latest ? 1 : 2)) showReconnecting(reason ?? msg("The connection was lost."));
    setTimeout(open, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)] * (0.75 + Math.random() / 2));
  }

  /** @param {any} message */
  function hear(message) {
    if (message.type === "hello") greet(message.protocol);
    else if (message.type === "view") see(message);
    else if (message.type === "status") onStatus?.(message);
    else if (message.type === "result") settle(message);
    else if (message.type === "closed" && PASSING.includes(message.code)) retry(message.reason);
    else if (message.type === "closed") end(new Refusal(message.code, message.plain ?? message.reason));
  }

  /** @param {number} protocol */
  function greet(protocol) {
    if (protocol !== PROTOCOL)
      return end(new Refusal("outdated", msg("Manors has been updated. Load the page again.")));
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
    onView(view);
    for (const listener of listeners) listener(view);
    if (!before) carryOn(view, link);
    if (view.table.cup?.finished && !before?.table.cup?.finished) showPodium(link);
    if (!view.table.next) showNotice(freeSeatNotice(view, link));
    else if (before && !before.table.next && view.table.cup?.finished === false) goOn(view.table.next);
    else if (!before?.table.next) offerNextGame().catch(() => {}); // "Play again" leads there too.
  }

  /** Except within a cup, only the page that asks to play again leaves the ending. The others go when they are ready. */
  async function offerNextGame() {
    const { id } = await api("GET", `${path}/sequel`);
    if (!id || hasEnded) return;
    showNotice({ text: msg("A new game has begun."), action: msg("Go to the next game"), onclick: () => goOn(id) });
  }

  async function playAgain() {
    const isLate = Boolean(latest?.table.next);
    if (!isLate) await send("again");
    // A page that comes late may find that game over too.
    if (latest?.table.next) goOn(latest.table.next, isLate ? "#again" : "");
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<void>}
   */
  function send(type, fields) {
    return new Promise((resolve, reject) => {
      const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
      const text = JSON.stringify({ type, id, ...fields });
      unanswered.set(id, { text, resolve, reject });
      if (isGreeted) transport?.send(text);
    });
  }

  /**
   * @param {string} nextTable
   * @param {string} [fragment]
   */
  function goOn(nextTable, fragment = "") {
    if (hasEnded) return;
    hasEnded = true;
    disconnect();
    location.assign(`/t/${nextTable}${location.search}${fragment}`);
  }

  /** @param {{id: string, ok: boolean, code: string, reason: string, plain?: string}} result */
  function settle({ id, ok, code, reason, plain }) {
    const waiting = unanswered.get(id);
    if (!waiting || code === "reconnect") return;
    unanswered.delete(id);
    if (ok) waiting.resolve();
    else waiting.reject(new Refusal(code, plain ?? reason));
  }

  /** @param {Refusal} refusal */
  function end(refusal) {
    hasEnded = true;
    disconnect();
    showEnd(refusal, latest?.table);
  }

  /** @type {Link} */
  const link = {
    move: (seat, move) => link.command("move", { seat, move }),
    command: (type, fields) => (type === "again" ? playAgain() : send(type, fields)),
    watch(listener) {
      listeners.add(listener);
      if (latest) listener(latest);
      return () => listeners.delete(listener);
    },
    steer(seat, input) {
      if (isGreeted) transport?.steer(Uint8Array.of(seat, ...input));
    },
  };

  // Silence is counted in turns of this timer, so a page that was itself asleep does not blame the network.
  setInterval(() => transport && ++silentWatches > MOST_SILENT_WATCHES && retry(), WATCH_MS);
  addEventListener("online", open);
  // A browser allows one server six connections, and each stream keeps one. Hidden tabs would use them all up.
  document.addEventListener("visibilitychange", () => (document.hidden && isStreaming ? disconnect() : open()));
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  open();
  return link;
}

/**
 * @param {View} view
 * @param {Link} link
 */
function freeSeatNotice({ table, you, may_sit }, link) {
  if (table.status !== "playing" || !may_sit || you.seats.length) return null;
  if (!table.seats.some((seat) => seat.vacant)) return null;
  return {
    text: msg("A seat is free."),
    action: msg("Take the seat"),
    isAtBottom: true, // Where a player's controls would be, so that it hides none of the game.
    onclick: () => link.command("sit").catch(complain),
  };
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
  const [name, ready_made] = [asked.get("name"), asked.get("ready_made")];
  if (name === null && ready_made === null) return;
  // Known by its name, since seats move up when one is removed.
  const seat = view.you.seats.find((own) => view.table.seats[own].name === asked.get("was")) ?? view.you.seats[0];
  if (seat === undefined) link.command("sit", { name, ready_made }).catch(complain);
  else if (name === null ? asked.has("was") : view.table.seats[seat].name !== name)
    link.command("rename", { seat, ...(name === null ? { ready_made } : { name }) }).catch(complain);
}
