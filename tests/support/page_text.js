// All the text that a page shows or speaks, and those pieces of it that have no room.
() => {
  const SLACK = 2;
  const SPOKEN = ["aria-label", "aria-description", "aria-valuetext", "title", "placeholder", "alt", "label"];
  const texts = [document.title];
  const cramped = [];
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const nameOf = (element) => [element.localName, ...element.classList].join(".");

  /** The element that cuts the text off, or the control that it sticks out of. */
  function obstacle(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    // A line's box is taller than its letters.
    const leading = Number.parseFloat(getComputedStyle(node.parentElement).fontSize) / 2;
    for (let element = node.parentElement; element !== document.body; element = element.parentElement) {
      const style = getComputedStyle(element);
      const box = element.getBoundingClientRect();
      if (["inline", "contents"].includes(style.display)) continue;
      if (box.width <= 1 || /auto|scroll/.test(style.overflowX)) return null;
      const isCut = style.overflowX !== "visible" || style.overflowY !== "visible";
      const isOutside =
        Math.max(box.left - text.left, text.right - box.right) > SLACK ||
        Math.max(box.top - text.top, text.bottom - box.bottom) > SLACK + leading;
      if (isOutside && (isCut || element.matches("button, .button, .chip"))) return element;
      // A badge may be placed over its control's edge.
      if (["absolute", "fixed"].includes(style.position) && !isOutside) break;
    }
    return text.left < -SLACK || text.right > innerWidth + SLACK ? document.body : null;
  }

  for (const element of document.body.querySelectorAll(":not(script, noscript, style)")) {
    const isUsers = element.closest("bdi, [translate=no], textarea");
    if (!isShown(element.closest("select") ?? element) || isUsers) continue;
    texts.push(...SPOKEN.map((name) => element.getAttribute(name) ?? ""));
    for (const part of ["::before", "::after"]) {
      texts.push(getComputedStyle(element, part).content.match(/^"(.*?)"/)?.[1] ?? "");
    }
    for (const node of element.childNodes) {
      if (!(node instanceof Text) || !node.data.trim()) continue;
      texts.push(node.data.trim());
      const tight = !element.closest("select, [data-abridged]") && obstacle(node);
      if (tight) cramped.push(`"${node.data.trim().slice(0, 60)}" in ${nameOf(tight)}`);
    }
  }
  return { texts, cramped };
};
