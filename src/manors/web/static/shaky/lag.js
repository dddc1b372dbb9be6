/** Each seat's lag, and the host's offer to even it out. What is made here keeps itself up to date. */

import { h, isolated, patch } from "../dom.js";
import { locale, msg } from "../ui/messages.js";
import { complain } from "../ui/toast.js";

/** @typedef {import("./view.js").View} View */

const BARS_LOST_AT_MS = [130, 220];
// The two differ, so that the offer does not come and go.
const OFFERED_FROM_MS = 80;
const OFFERED_UNTIL_MS = 50;
const MILLISECONDS = new Intl.NumberFormat(locale, { style: "unit", unit: "millisecond" });

/** @type {(number | null)[]} */
let lags = [];
/** @type {import("../dom.js").Child[]} */
const NOTHING = [];
let offer = () => NOTHING;

/** @param {number} seat */
function reading(seat) {
  const lag = lags[seat];
  if (!lag || lags.filter(Boolean).length < 2) return NOTHING;
  const time = MILLISECONDS.format(lag);
  const bars = 3 - BARS_LOST_AT_MS.filter((limit) => lag >= limit).length;
  // Translators: lag is the delay between tilting and seeing the objects move. {time} is such as "120 ms".
  const picture = { class: "bars", "data-bars": bars, role: "img", "aria-label": msg("Lag: {time}", { time }) };
  return [h("span", picture, h("i"), h("i"), h("i")), h("small", { "aria-hidden": "true", translate: "no" }, time)];
}

/** @param {number} seat */
export const lagBadge = (seat) => h("span", { class: "lag", "data-seat": seat }, reading(seat));

/** For a sheet or an overlay. The lobby has one in the page. */
export const lagOffer = () => h("div", { class: "lag-offer" }, offer());

/** @param {import("../table/connection.js").Link} link */
export function createLag(link) {
  /** @type {View | null} */
  let view = null;
  let isUneven = false;

  /**
   * @param {string} words
   * @param {string} action
   * @param {number} seat
   * @param {boolean} even_lag
   */
  function notice(words, action, seat, even_lag) {
    const onclick = () => link.command("seat_options", { seat, options: { even_lag }, merge: true }).catch(complain);
    const button = h("button", { type: "button", class: "button", onclick }, action);
    return [h("p", { class: "small" }, words), view?.you.host && button];
  }

  offer = () => {
    const seats = view?.table.seats ?? [];
    const nameAt = (/** @type {number} */ seat) => ({ name: isolated(seats[seat].name) });
    const evened = seats.findIndex(({ options, vacant }) => options.even_lag && !vacant);
    if (evened >= 0) {
      const words = msg("Everyone’s controls are slowed to match {name}’s.", nameAt(evened));
      return notice(words, msg("Stop slowing"), evened, false);
    }
    const slowest = lags.indexOf(Math.max(...lags.map(Number)));
    if (!isUneven || !view?.you.host || !seats[slowest]) return NOTHING;
    const words = msg("{name} has a slower connection, which makes steering harder.", nameAt(slowest));
    // Translators: a button that slows the other players' controls by as much.
    return notice(words, msg("Even it out"), slowest, true);
  };

  function refresh() {
    for (const badge of document.querySelectorAll(".lag"))
      patch(badge, reading(Number(badge.getAttribute("data-seat"))));
    for (const place of document.querySelectorAll(".lag-offer")) patch(place, offer());
  }

  return {
    /** @param {{lag?: (number | null)[]}} status */
    hear({ lag = [] }) {
      if (lag.join() === lags.join()) return;
      lags = lag;
      const known = lags.filter(Boolean).map(Number);
      isUneven = Math.max(...known) - Math.min(...known) >= (isUneven ? OFFERED_UNTIL_MS : OFFERED_FROM_MS);
      refresh();
    },

    /** @param {View} next */
    update(next) {
      view = next;
      refresh();
    },
  };
}
