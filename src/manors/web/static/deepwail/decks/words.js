/** What the editor calls things. */

/** @type {Record<string, string>} */
export const LABELS = {
  kind: "Kind",
  name: "Name",
  copies: "Copies",
  ep: "EP",
  effect: "Effect",
  calm: "Ability when CALM",
  terrified: "Ability when TERRIFIED",
  text: "Flavour text",
  art: "Picture",
};

/** A kind, an effect word or a picture's name, as a menu shows it. @param {string} name */
export const titled = (name) => name[0].toUpperCase() + name.slice(1).replace(/-/g, " ");
