/** The page's palette, for a canvas, which cannot read CSS variables. */

export const NIGHT = "#140f26";
export const DUSK = "#3a2d5e";
export const PAPER = "#fbf1dc";
export const INK = "#2a1b33";
export const CANDLE = "#ffc857";
export const BERRY = "#e2566b";
export const ROSE = "#ffa3ad";
export const MOON = "#9db8f0";
export const WOOD = "#8a5a3c";

/**
 * @param {string} from Like "#rrggbb".
 * @param {string} to
 * @param {number} share How much of `to`, from 0 to 1.
 */
export function mix(from, to, share) {
  const [a, b] = [Number.parseInt(from.slice(1), 16), Number.parseInt(to.slice(1), 16)];
  let mixed = 1 << 24; // Keeps the leading zeros.
  for (const shift of [16, 8, 0]) {
    mixed |= Math.round(((a >> shift) & 255) * (1 - share) + ((b >> shift) & 255) * share) << shift;
  }
  return `#${mixed.toString(16).slice(1)}`;
}

/**
 * @param {string} colour Like "#rrggbb".
 * @param {number} opacity
 */
export function faint(colour, opacity) {
  return colour + (256 + Math.round(opacity * 255)).toString(16).slice(1);
}
