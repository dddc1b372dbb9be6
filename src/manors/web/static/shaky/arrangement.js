/** Fitting boxes into the room that the screen has for them. */

/**
 * The grid that shows boxes largest. They stand on end where that gains enough to be worth the strangeness.
 * @param {{width: number, height: number}} space
 * @param {number} count
 * @param {number} aspect Width over height of a box that lies the usual way.
 * @param {{width: number, height: number}} trim What each cell spends on gaps, its name and its buttons.
 * @param {boolean[]} [stances] Whether boxes stand on end: the choices that are allowed.
 */
export function arrange(space, count, aspect, trim, stances = [false, true]) {
  let best = { onEnd: stances[0], width: 0, height: 0, merit: 0 };
  for (const onEnd of stances) {
    const shape = onEnd ? 1 / aspect : aspect;
    for (let columns = 1; columns <= count; columns++) {
      const cellHeight = space.height / Math.ceil(count / columns) - trim.height;
      const width = Math.floor(Math.min(space.width / columns - trim.width, cellHeight * shape));
      const height = Math.floor(width / shape);
      const merit = onEnd ? height / 1.12 : width;
      if (merit > best.merit) best = { onEnd, width, height, merit };
    }
  }
  return best;
}
