import { byId, h, patch } from "../dom.js";
import { connect } from "../table/connection.js";

const heap = byId("heap");
const link = connect(heap.dataset.table, {
  onView({ game: { left }, you }) {
    const taking = (take) => h("button", { onclick: () => link.move(you.seats[0], { take, left }) }, `Take ${take}`);
    patch(heap, h("p", {}, `${left} left`), [1, 2].filter((take) => take <= left).map(taking));
  },
});
