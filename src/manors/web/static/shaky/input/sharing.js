/** Who steers with what, when several people share a screen. */

/** @typedef {{halves: import("./keyboard.js").Half[], pads: number[]}} Share */

/**
 * Gamepads fill the seats from the last one, so a pad that arrives late takes nobody's pad away.
 * Those who are left share the keyboard, and anyone can drag their own box.
 * @param {number} players
 * @param {number} pads
 * @returns {Share[]}
 */
export function shareOut(players, pads) {
  /** @type {Share[]} */
  const shares = Array.from({ length: players }, () => ({ halves: [], pads: [] }));
  if (!players) return shares;
  for (let pad = 0; pad < pads; pad++) shares[Math.max(0, players - 1 - pad)].pads.push(pad);
  shares[0].halves.push("letters");
  shares[players - pads > 1 ? 1 : 0].halves.push("arrows");
  return shares;
}
