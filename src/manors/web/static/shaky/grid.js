/** Fitting boxes into the room that the screen has for them. */

/** @typedef {{width: number, height: number}} Size */

const TINY_REM = 9;
const NARROW_REM = 20;
const TURNING_MUST_GAIN = 1.12;
const ROW_MUST_GAIN = 1.05;
// Of each card and note beside an audience's boxes: its least and greatest width, as shares of the shorter side.
const TILE = { least: 0.16, leastPixels: 76, most: 0.3, tallness: 1.24 };

/**
 * Each grid that boxes could stand in.
 * @param {number} count
 * @param {boolean[]} stances Whether boxes are turned by a quarter: the choices that are allowed.
 */
const gridsFor = (count, stances) =>
  stances.flatMap((isTurned) =>
    Array.from({ length: count }, (_, index) => ({
      isTurned,
      columns: index + 1,
      rows: Math.ceil(count / (index + 1)),
    })),
  );

/**
 * The size of a box in a grid. Its merit is less when it is turned, which must gain enough to be worth the strangeness.
 * @param {ReturnType<typeof gridsFor>[number]} grid
 * @param {Size} space
 * @param {number} aspect Width over height of a box that is not turned.
 * @param {Size} trim What each cell spends on gaps, its name and its buttons.
 */
function sizeIn(grid, space, aspect, trim) {
  const shape = grid.isTurned ? 1 / aspect : aspect;
  const most = Math.min(space.width / grid.columns - trim.width, (space.height / grid.rows - trim.height) * shape);
  const width = Math.max(0, Math.floor(most));
  const height = Math.floor(width / shape);
  return { ...grid, width, height, merit: grid.isTurned ? height / TURNING_MUST_GAIN : width };
}

/** @type {<T extends {merit: number}>(choices: T[]) => T} */
const best = (choices) => choices.reduce((leader, choice) => (choice.merit > leader.merit ? choice : leader));

/**
 * The space in an element, counting a gap after the last box, and what a cell of its grid spends.
 * @param {HTMLElement} grid
 * @param {HTMLElement} area
 */
function measure(grid, area) {
  const { columnGap, rowGap } = getComputedStyle(grid);
  const gap = { width: Number.parseFloat(columnGap), height: Number.parseFloat(rowGap) };
  const whole = Math.max(0, ...[...grid.children].map((seatBox) => seatBox.clientHeight));
  const box = grid.querySelector(".surface")?.clientHeight ?? 0;
  return {
    gap,
    space: { width: area.clientWidth + gap.width - 1, height: area.clientHeight + gap.height - 1 },
    trim: { width: gap.width, height: gap.height + whole - box },
  };
}

/**
 * @param {HTMLElement | null} element
 * @param {Record<string, number>} lengths In pixels, by the name of their custom property.
 */
function setLengths(element, lengths) {
  for (const [name, length] of Object.entries(lengths)) element?.style.setProperty(`--${name}`, `${length}px`);
}

/**
 * @template {Size} Choice
 * @param {HTMLElement} grid
 * @param {() => Choice} choose It measures the grid as it is.
 */
function sizeBoxes(grid, choose) {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  // Tiny boxes have lower nameplates, so each look is measured by itself.
  grid.classList.remove("is-tiny");
  const roomy = choose();
  const choice = grid.classList.toggle("is-tiny", roomy.width < TINY_REM * rem) ? choose() : roomy;
  // Set on the parent, for what lies over the grid to line up with its box.
  setLengths(grid.parentElement, { "box-width": choice.width, "box-height": choice.height });
  grid.classList.toggle("is-narrow", choice.width < NARROW_REM * rem);
  return choice;
}

/**
 * Make the boxes in a grid as large as fits.
 * @param {HTMLElement} grid
 * @param {number} aspect
 * @param {boolean[]} stances
 */
export function fitGrid(grid, aspect, stances) {
  return sizeBoxes(grid, () => {
    const { space, trim } = measure(grid, grid);
    return best(gridsFor(grid.children.length || 1, stances).map((each) => sizeIn(each, space, aspect, trim)));
  });
}

/**
 * An upright screen has its cards and rivals in a column beside the boxes, or in a row over them if that leaves more.
 * @param {HTMLElement} grid
 * @param {number} aspect
 * @param {boolean[]} stances
 * @param {HTMLElement} table
 */
export function fitWithSides(grid, aspect, stances, table) {
  /** @param {"row" | "column"} sides */
  function fitWith(sides) {
    table.dataset.sides = sides;
    return fitGrid(grid, aspect, stances);
  }
  const [underRow, besideColumn] = [fitWith("row"), fitWith("column")];
  return underRow.merit > besideColumn.merit * ROW_MUST_GAIN ? fitWith("row") : besideColumn;
}

/**
 * The ways to share a space between a grid and a panel of tiles, which stands beside it, above it, or in its spare cells.
 * @param {ReturnType<typeof gridsFor>[number]} grid
 * @param {ReturnType<typeof measure>} measures
 * @param {{aspect: number, count: number, tiles: number}} contents
 */
function sharings(grid, { space, trim, gap }, { aspect, count, tiles }) {
  const shorter = Math.min(space.width, space.height);
  const least = Math.max(TILE.leastPixels, TILE.least * shorter);
  const spare = grid.columns * grid.rows - count;

  /** @param {"beside" | "above" | "inside"} place */
  function share(place) {
    const width = space.width - (place === "beside" ? least + gap.width : 0);
    const height = space.height - (place === "above" ? least * TILE.tallness + gap.height : 0);
    const box = sizeIn(grid, { width, height }, aspect, trim);
    const cell = { width: box.width + trim.width, height: box.height + trim.height };
    const boxes = { width: grid.columns * cell.width, height: grid.rows * cell.height };
    const room = {
      beside: { width: space.width - boxes.width, height: space.height },
      above: { width: space.width, height: space.height - boxes.height },
      inside: { width: spare * cell.width, height: cell.height },
    }[place];
    const [inRow, inColumn] = [tiles, 1].map((across) =>
      Math.min(room.width / across - gap.width, ((room.height * across) / tiles - gap.height) / TILE.tallness),
    );
    const tile = Math.floor(Math.min(TILE.most * shorter, Math.max(inRow, inColumn)));
    const aside = place === "beside" ? tile + gap.width : 0;
    const over = place === "above" ? tile * TILE.tallness + gap.height : 0;
    const [left, top] = [(space.width - boxes.width - aside) / 2, (space.height - boxes.height - over) / 2];
    const lengths = {
      tile,
      "panel-left": place === "above" ? 0 : left,
      "panel-top": place === "beside" ? 0 : top,
      "panel-width": (aside || room.width) - gap.width,
      "panel-height": (over || room.height) - gap.height,
      "boxes-left": Math.floor(left + aside),
      "boxes-top": Math.floor(top + over),
      "boxes-width": boxes.width - gap.width,
      "boxes-indent": place === "inside" ? room.width : 0,
    };
    const isRow = place === "above" || (place === "inside" && inRow > inColumn);
    // A little of the boxes' size is worth giving for larger cards, and none for cards that cannot be read.
    return { ...box, lengths, isRow, merit: tile < least - 1 ? 0 : box.merit + tile / 20 };
  }

  return [share("beside"), share("above"), share("inside")];
}

/**
 * Fill an audience's screen with boxes, and give the cards and the notes what that leaves.
 * @param {HTMLElement} grid
 * @param {number} aspect
 * @param {boolean[]} stances
 * @param {{table: HTMLElement, tiles: number}} around The table is given the lengths that audience.css lays out by.
 *   `tiles` counts its cards and notes.
 */
export function fitAudience(grid, aspect, stances, { table, tiles }) {
  const count = grid.children.length || 1;
  const choice = sizeBoxes(grid, () => {
    const measures = measure(grid, grid.parentElement ?? grid);
    return best(gridsFor(count, stances).flatMap((each) => sharings(each, measures, { aspect, count, tiles })));
  });
  setLengths(table, choice.lengths);
  table.dataset.sides = choice.isRow ? "row" : "column";
  return choice;
}
