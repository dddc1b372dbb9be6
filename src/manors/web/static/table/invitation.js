/** A table's code, link and QR code, and the button that lets phones in. */

import { api } from "../api.js";
import { asIs, h, patch } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, rich } from "../ui/messages.js";
import { complain, toast } from "../ui/toast.js";

/**
 * @typedef {object} Reach
 * @property {string} base_url
 * @property {boolean} reaches_others
 * @property {boolean} may_invite_phones
 * @property {string | null} address
 * @property {{ip: string, adapter: string}[]} addresses
 */

const HINT_AFTER_MS = 40_000;

const element = asIs(h("div", { class: "invitation" }));
/** @type {Reach | null} */
let reach = null;
let code = "";
let isLocked = false;
let hasGuests = false;
let lastingPath = "";

/**
 * The page's one invitation, brought up to date.
 * @param {import("./connection.js").View} view
 */
export function invitation({ table, you }) {
  const isAnothers = table.seats.some((seat, number) => !seat.bot && !you.seats.includes(number));
  return invitationTo(table.code ?? "", table.spectators > 0 || isAnothers, table.locked);
}

/**
 * The same, for anything that has a code.
 * @param {string} latestCode
 * @param {boolean} someoneCame
 * @param {string} [path] What "Copy link" gives, if there is an address that outlasts the code.
 */
export function invitationTo(latestCode, someoneCame, locked = false, path = "") {
  [hasGuests, lastingPath] = [someoneCame, path];
  if (latestCode !== code || locked !== isLocked) {
    if (!code) api("GET", "/api/invitation").then(learn, complain);
    [code, isLocked] = [latestCode, locked];
    draw();
  }
  return element;
}

/** @param {Reach} news */
function learn(news) {
  reach = news;
  draw();
  if (!news.address) return;
  setTimeout(() => {
    if (!hasGuests) element.querySelector("details")?.toggleAttribute("open", true);
  }, HINT_AFTER_MS);
}

/** @param {string | null} address */
function invitePhones(address) {
  api("POST", "/api/invitation/phones", { address }).then(learn, complain);
}

function draw() {
  const base = reach?.base_url ?? location.origin;
  const link = `${base}/j/${code}`;
  const picture = `/j/${code}/qr.svg?for=${encodeURIComponent(link)}`;
  element.hidden = !code;
  element.classList.toggle("is-locked", isLocked);
  patch(
    element,
    code &&
      reach?.reaches_others &&
      h("img", { class: "qr-code", src: picture, alt: msg("QR code for {link}", { link }) }),
    h(
      "div",
      { class: "invitation-words" },
      h("p", { class: "eyebrow" }, isLocked ? [icon("lock"), " ", msg("The table is locked")] : msg("Join code")),
      h("p", { class: "join-code", "data-code": code, translate: "no" }, code),
      h("p", { class: "join-link muted small", translate: "no" }, link.replace(/^https?:\/\//, "")),
      h("div", { class: "row invitation-tools" }, copyButton(lastingPath ? base + lastingPath : link), phonesButton()),
    ),
    reach && !reach.reaches_others && !reach.may_invite_phones && onlyHere(),
    reach?.address && troubleshooting(reach),
  );
}

/** @param {string} link */
function copyButton(link) {
  // Plain HTTP has no clipboard. The link is in view, and one tap selects it.
  if (!navigator.clipboard) return null;
  const onclick = () => navigator.clipboard.writeText(link).then(() => toast(msg("Link copied."), "good"), complain);
  return h("button", { type: "button", class: "button", "data-key": "copy", onclick }, icon("link"), msg("Copy link"));
}

function phonesButton() {
  if (!reach?.may_invite_phones || reach.address) return null;
  const attributes = { type: "button", class: "button good", "data-key": "phones", onclick: () => invitePhones(null) };
  return h("button", attributes, icon("phone"), msg("Play with phones"));
}

function onlyHere() {
  const command = h("code", { class: "unbroken", translate: "no" }, "manors --lan");
  const words = rich(msg("This link works only on this computer. For phones, start with {command}."), { command });
  return h("p", { class: "invitation-note muted small" }, words);
}

/** @param {Reach} reach */
function troubleshooting({ address, addresses }) {
  const choices = addresses.map(({ ip, adapter }) =>
    h("option", { value: ip, selected: ip === address, translate: "no" }, `${ip} (${adapter})`),
  );
  /** @param {Event & {target: HTMLSelectElement}} event */
  const onchange = (event) => invitePhones(event.target.value);
  return h(
    "details",
    { class: "invitation-note small" },
    h("summary", {}, msg("No phone gets through?")),
    h(
      "div",
      { class: "stack" },
      h(
        "p",
        { class: "muted" },
        msg("Phones must be on the same Wi-Fi as this computer, and not on its guest network."),
        " ",
        msg("The computer’s firewall must let Manors, or Python, take connections."),
      ),
      choices.length > 1 &&
        h(
          "label",
          { class: "field" },
          h("span", {}, msg("Try another of this computer’s addresses")),
          h("select", { "data-key": "address", onchange }, choices),
        ),
    ),
  );
}
