/** The two ways to a table. Each calls `onClose` once, whether or not it ever opened. */

import { language } from "../ui/messages.js";

/**
 * @typedef {object} Handlers
 * @property {(message: any) => void} onMessage
 * @property {(frame: ArrayBuffer) => void} onFrame
 * @property {() => void} onClose
 *
 * @typedef {object} Transport
 * @property {(text: string) => void} send
 * @property {(input: Uint8Array<ArrayBuffer>) => void} steer Its first byte is the seat. It may be dropped for a newer one.
 * @property {() => void} close
 */

const FULL_BUFFER_BYTES = 1024;
const BEAT_MS = 4000;
const POST_TIMEOUT_MS = 5000;

/**
 * @param {string} path
 * @param {Handlers} handlers
 * @returns {Transport}
 */
export function openSocket(path, { onMessage, onFrame, onClose }) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}/socket?language=${language}`);
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => (typeof data === "string" ? onMessage(JSON.parse(data)) : onFrame(data));
  socket.onclose = onClose;
  const isOpen = () => socket.readyState === WebSocket.OPEN;
  return {
    send: (text) => isOpen() && socket.send(text),
    steer: (input) => isOpen() && socket.bufferedAmount < FULL_BUFFER_BYTES && socket.send(input),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/**
 * Server-sent events down, and POSTs up: for a phone or a proxy that refuses WebSockets.
 * @param {string} path
 * @param {Handlers} handlers
 * @returns {Transport}
 */
export function openStream(path, { onMessage, onFrame, onClose }) {
  const source = new EventSource(`${path}/stream?language=${language}`);
  /** For each seat and kind of input that is on its way, the newest that waits behind it. */
  const waiting = /** @type {Map<string, Uint8Array<ArrayBuffer> | null>} */ (new Map());
  let address = "";
  let texts = Promise.resolve();
  let postedAt = performance.now();

  /** @param {BodyInit} body @param {string} type */
  async function post(body, type) {
    if (!address) return;
    postedAt = performance.now();
    // A POST can hang while the stream lives on, and every later move would wait behind it.
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), POST_TIMEOUT_MS);
    const request = { method: "POST", body, headers: { "Content-Type": type }, signal: timeout.signal };
    const response = await fetch(address, request).catch(() => null);
    clearTimeout(timer);
    if (address && !response?.ok) onClose();
  }

  /** @param {Uint8Array<ArrayBuffer>} input */
  async function steer(input) {
    const kind = `${input[0]} ${input.length}`;
    const isBusy = waiting.has(kind);
    waiting.set(kind, input);
    if (isBusy) return;
    for (let next = waiting.get(kind); next; next = waiting.get(kind)) {
      waiting.set(kind, null);
      await post(next, "application/octet-stream");
    }
    waiting.delete(kind);
  }

  // Not on a timer, which a hidden tab would run too seldom.
  const beat = () => performance.now() - postedAt > BEAT_MS && post("", "application/json");

  source.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "hello") address = `${path}/stream/${message.connection}`;
    beat();
    onMessage(message);
  };
  source.addEventListener("frame", ({ data }) => {
    beat();
    onFrame(Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)).buffer);
  });
  source.onerror = onClose;
  return {
    send(text) {
      texts = texts.then(() => post(text, "application/json"));
    },
    steer,
    close() {
      address = "";
      source.close();
    },
  };
}
