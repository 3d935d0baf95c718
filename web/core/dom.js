/** Builds elements. Strings always become text, never markup. */

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child
 * @typedef {Record<string, unknown> | null} Attributes
 */

/**
 * `h("a", {class: "button", href, onclick}, "Vote")`. An attribute that is false or null is left
 * out, except that `aria-` ones spell out "false". `style` is an object of CSS properties.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const h = (tag, attributes, ...children) =>
  fill(assign(document.createElement(tag), attributes), ...children);

/**
 * The same as `h`, for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const svg = (tag, attributes, ...children) =>
  fill(
    assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes),
    ...children,
  );

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} [attributes]
 */
function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value == null) continue;
    if (name.startsWith("on")) {
      if (value) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name === "style") {
      for (const [property, setting] of Object.entries(value)) {
        element.style.setProperty(property, setting);
      }
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const shown = children.flat(2).filter((child) => child != null && child !== false);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/** Changes text only if it differs, which spares selections and screen readers.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element only if what it shows has changed, and tells whether it did. Counts arrive many
 * times a second, and must not restart a countdown, reload a photo or take the focus from a link.
 * @param {Element} element
 * @param {unknown} facts All that the content depends on.
 * @param {() => Child} content
 */
export function redraw(element, facts, content) {
  const key = JSON.stringify([facts]);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  fill(element, content());
  return true;
}

let lastId = 0;
/** An id that no other element has. */
export const uniqueId = () => `h${++lastId}`;
