/** Fitting boxes into the room that the screen has for them. */

const TINY_REM = 9;
const NARROW_REM = 20;

/**
 * The grid that shows boxes largest. They stand on end where that gains enough to be worth the strangeness.
 * @param {{width: number, height: number}} space
 * @param {number} count
 * @param {number} aspect Width over height of a box that lies the usual way.
 * @param {{width: number, height: number}} trim What each cell spends on gaps, its name and its buttons.
 * @param {boolean[]} stances Whether boxes stand on end: the choices that are allowed.
 */
function arrange(space, count, aspect, trim, stances) {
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

/**
 * Size the boxes in a grid.
 * @param {HTMLElement} grid
 * @param {number} aspect
 * @param {boolean[]} [stances]
 * @returns {boolean} Whether their boxes should stand on end.
 */
export function fitGrid(grid, aspect, stances = [false, true]) {
  const [seatBox, surface] = [grid.querySelector(".seat-box"), grid.querySelector(".surface")];
  if (!seatBox || !surface) return false;
  const { columnGap, rowGap } = getComputedStyle(grid);
  const gap = { width: Number.parseFloat(columnGap), height: Number.parseFloat(rowGap) };
  const space = { width: grid.clientWidth + gap.width - 1, height: grid.clientHeight + gap.height - 1 };
  /** @param {boolean} isTiny Tiny boxes have lower nameplates, so each look is measured by itself. */
  const arranged = (isTiny) => {
    grid.classList.toggle("is-tiny", isTiny);
    const trim = { width: gap.width, height: gap.height + seatBox.clientHeight - surface.clientHeight };
    return arrange(space, grid.children.length, aspect, trim, stances);
  };
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const roomy = arranged(false);
  const { onEnd, width, height } = roomy.width < TINY_REM * rem ? arranged(true) : roomy;
  // Set on the parent, for what lies over the grid to line up with its box.
  grid.parentElement?.style.setProperty("--box-width", `${width}px`);
  grid.parentElement?.style.setProperty("--box-height", `${height}px`);
  grid.classList.toggle("is-narrow", width < NARROW_REM * rem);
  grid.classList.toggle("has-columns", 2 * width <= space.width && grid.children.length > 3);
  return onEnd;
}
