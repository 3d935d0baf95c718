import { polyfill } from "./polyfill.js";

polyfill(Array.prototype, {
  /** @param {number} index */
  at(index) {
    return this[index < 0 ? this.length + index : index];
  },
});

polyfill(Intl, {
  /** Of the time zones, such a browser can name only its own. */
  supportedValuesOf: () => [Intl.DateTimeFormat().resolvedOptions().timeZone],
});
