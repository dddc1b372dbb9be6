/** The home page's choice of a manor. It is fetched when a sheet that offers it opens. */

import { h } from "../../dom.js";
import { complain } from "../../ui/toast.js";

customElements.define(
  "manor-picker",
  class extends HTMLElement {
    connectedCallback() {
      // Until a manor is picked, the form asks for none, and so for the default.
      const field = h("input", { type: "hidden", name: "manor", disabled: true });
      import("../manor-picker.js")
        .then(({ createManorPicker }) => createManorPicker((value) => Object.assign(field, { value, disabled: false })))
        .then(({ element }) => this.replaceChildren(element, field), complain);
    }
  },
);
