/** The home page's choice of a manor. It is fetched when a sheet that offers it opens. */

import { complain } from "../../ui/toast.js";

customElements.define(
  "manor-picker",
  class extends HTMLElement {
    connectedCallback() {
      // The default goes unsaid, so a button asks for the same before and after the pictures have come.
      this.closest("form")?.addEventListener("formdata", ({ formData }) => {
        if (formData.get("manor") === "rulebook") formData.delete("manor");
      });
      import("../manor-picker.js")
        .then(({ createManorPicker }) => createManorPicker())
        .then(({ element }) => this.replaceChildren(element), complain);
    }
  },
);
