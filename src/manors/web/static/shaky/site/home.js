/** The home page's choice of a manor. It is fetched when a sheet that offers it opens. */

import { complain } from "../../ui/toast.js";

customElements.define(
  "manor-picker",
  class extends HTMLElement {
    connectedCallback() {
      import("../manor-picker.js")
        .then(({ createManorPicker }) => createManorPicker())
        .then(({ element }) => this.replaceChildren(element), complain);
    }
  },
);
