/** Any manor as a still picture, for pickers, maps and the editor. */

import { svg } from "../../dom.js";
import { mouseholesPicture } from "./features.js";
import { placed, toSvg } from "./picture.js";
import { layOut } from "./plan.js";
import { floorPicture, furniturePicture, namePicture, ROOM_UNITS } from "./rooms.js";
import { topsPicture, wantedTopsPicture } from "./walls.js";

/**
 * It fills its parent's width, and its units are the plan's.
 * @param {import("./plan.js").FloorPlan} plan
 * @param {{label?: string, detailed?: boolean, room?: number | null}} [options] `detailed` adds furniture and names,
 *   and `room` is picked out in gold. Without a label, a screen reader passes it by.
 */
export function planPicture(plan, { label, detailed = false, room: wanted = null } = {}) {
  const layout = layOut(plan, 0);
  const { width, height, wall } = plan;
  const floors = plan.rooms.map((room, index) => {
    const [size, overlap] = [room.size + wall, (wall / 2 / room.size) * ROOM_UNITS];
    const viewBox = [-overlap, -overlap, ROOM_UNITS + 2 * overlap, ROOM_UNITS + 2 * overlap].join(" ");
    const details = detailed ? [...furniturePicture(room), ...namePicture(room, index === wanted)] : [];
    const window = { x: room.x - wall / 2, y: room.y - wall / 2, width: size, height: size, viewBox };
    return svg("svg", window, toSvg([...floorPicture(room), ...details]));
  });
  const walls = [...mouseholesPicture(layout), ...topsPicture(layout, 0), ...wantedTopsPicture(layout, 0, wanted)];
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const attributes = { class: "plan-picture", viewBox: `0 0 ${width} ${height}`, width: "100%", ...meaning };
  return svg("svg", attributes, floors, toSvg([placed(width / 2, height / 2, walls)]));
}
