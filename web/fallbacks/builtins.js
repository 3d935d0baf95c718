import { polyfill } from "./polyfill.js";

for (const { prototype } of [Array, String]) {
  polyfill(prototype, {
    /** @param {number} index */
    at(index) {
      return this[index < 0 ? this.length + index : index];
    },
  });
}

polyfill(Array.prototype, {
  /** @param {(item: unknown) => unknown} test */
  findLast(test) {
    return [...this].reverse().find((item) => test(item));
  },
});

polyfill(String.prototype, {
  /** @param {string | RegExp} sought @param {string} replacement */
  replaceAll(sought, replacement) {
    if (sought instanceof RegExp) return this.replace(sought, replacement);
    const literal = sought.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return this.replace(new RegExp(literal, "g"), replacement);
  },
});

polyfill(Intl, {
  /** Of the time zones, such a browser can name only its own. */
  supportedValuesOf: () => [Intl.DateTimeFormat().resolvedOptions().timeZone],
});
