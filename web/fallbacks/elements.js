import { polyfill } from "./polyfill.js";

polyfill(Element.prototype, {
  /** @param {(Node | string)[]} children */
  replaceChildren(...children) {
    this.textContent = "";
    this.append(...children);
  },
});

try {
  document.querySelector(":focus-visible");
} catch {
  for (const name of /** @type {const} */ (["querySelector", "matches"])) {
    const find = Object(Element.prototype)[name];
    Object(Element.prototype)[name] = function (/** @type {string} */ selector) {
      return find.call(this, selector.replace(/:focus-visible/g, ":focus"));
    };
  }
}
