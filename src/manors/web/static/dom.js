/** Building elements, and patching the page with them. Text always goes in as text, so a name can never become markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The latest handler of each event, by element. @type {WeakMap<EventTarget, Attributes>} */
const handlers = new WeakMap();

/** @type {WeakSet<Node>} */
const unpatched = new WeakSet();

/** @this {Element} @param {Event} event */
function dispatch(event) {
  const handler = handlers.get(this)?.[`on${event.type}`];
  if (typeof handler === "function") handler(event);
}

/**
 * @param {Element} element
 * @param {Attributes} attributes
 */
function listen(element, attributes) {
  handlers.set(element, attributes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), dispatch);
  }
}

/** @param {(Child | Child[])[]} children */
const nodesOf = (children) =>
  children
    .flat()
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` and the like add listeners, and `--name` sets a CSS property.
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  listen(element, attributes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined || typeof value === "function") continue;
    if (name.startsWith("--")) /** @type {any} */ (element).style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replace an element's children, leaving out the empty ones.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
  return element;
}

/**
 * Make an element's children look like `children`, touching only what differs, so that the focus, a press in
 * progress, animations and loaded pictures all survive a redraw.
 *
 * A child updates the sibling that has its `data-key`, or else the next one of its tag that has none. The new node is
 * then thrown away, so a handler must reach its element through `event.currentTarget`.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function patch(element, ...children) {
  keepingFocus(() => patchChildren(element, nodesOf(children)));
  return element;
}

/**
 * Mark a node that its maker goes on changing. `patch` puts that very node in the page, and leaves its inside alone.
 * @template {Node} N
 * @param {N} node
 */
export function asIs(node) {
  unpatched.add(node);
  return node;
}

/**
 * @param {Node} old
 * @param {Node} wanted
 */
function canBecome(old, wanted) {
  if (old.nodeName !== wanted.nodeName || unpatched.has(old) || unpatched.has(wanted)) return false;
  if (!(old instanceof Element && wanted instanceof Element)) return true;
  const key = wanted.getAttribute("data-key");
  if (key !== old.getAttribute("data-key")) return false;
  if (key !== null) return true;
  // A canvas's picture cannot be compared, and a button must not change its meaning while it has the focus.
  return !old.matches("canvas") && (!old.matches("button, a") || old.textContent === wanted.textContent);
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function patchChildren(parent, wanted) {
  const spare = new Set([...parent.childNodes].filter((old) => !wanted.includes(old)));
  const nodes = wanted.map((node) => {
    const old = node.parentNode !== parent && [...spare].find((each) => canBecome(each, node));
    if (!old) return node;
    spare.delete(old);
    if (node instanceof Element) patchElement(/** @type {Element} */ (old), node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return old;
  });
  for (const old of spare) old.remove();
  for (const [index, node] of nodes.entries()) {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  }
}

/**
 * @param {any} old
 * @param {any} wanted
 */
function patchElement(old, wanted) {
  const { value, checked } = wanted;
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const text = wanted.getAttribute(name);
    // Whether a <details> is open is the reader's choice.
    if (name === "open" || text === old.getAttribute(name)) continue;
    if (text === null) old.removeAttribute(name);
    // The content security policy refuses a style that is set as an attribute.
    else if (name === "style") old.style.cssText = text;
    else old.setAttribute(name, text);
  }
  listen(old, handlers.get(wanted) ?? {});
  patchChildren(old, [...wanted.childNodes]);
  if (old.matches("[type=checkbox], [type=radio]")) old.checked = checked;
  else if (old.matches("select, input:not(:focus), textarea:not(:focus)") && old.value !== value) old.value = value;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * An element that the page is known to have.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * Run a redraw, and give the focus back to an element that it moved, or to the heir of its `data-key`.
 * @param {() => void} redraw
 */
function keepingFocus(redraw) {
  const before = document.activeElement;
  const key = before?.getAttribute("data-key");
  redraw();
  if (document.activeElement !== document.body || before === document.body) return;
  const heir = before?.isConnected ? before : key && document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus();
}

/**
 * A name fenced off, so that a right-to-left one cannot reorder the sentence around it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;
