/** Carries what a visitor has typed over to a page that is drawn afresh. */

import { untilLoaded } from "../ui/view.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const edited = new WeakSet();
document.addEventListener("input", ({ target }) => target && edited.add(target), true);

/** @param {Element} region @returns {Control[]} */
const controlsIn = (region) => [
  .../** @type {NodeListOf<Control>} */ (region.querySelectorAll("input, select, textarea")),
];

/** @param {Control[]} controls @param {Control} model */
const alike = (controls, { name, type }) =>
  controls.filter((control) => control.name === name && control.type === type);

/** @param {Element} region @param {() => Promise<unknown>} redraw */
export async function keepingTyped(region, redraw) {
  const before = controlsIn(region);
  await redraw();
  for (const old of before.filter((control) => edited.has(control))) {
    // Asked each time, since one choice may bring other controls with it.
    const control = alike(controlsIn(region), old)[alike(before, old).indexOf(old)];
    if (!control) continue;
    const property = old.type === "file" ? "files" : isTicked(old) ? "checked" : "value";
    Object(control)[property] = Object(old)[property];
    for (const type of ["input", "change"])
      control.dispatchEvent(new Event(type, { bubbles: true }));
    if (old.type === "file") await untilLoaded(region);
  }
}

/** @param {Control} control */
const isTicked = ({ type }) => type === "checkbox" || type === "radio";
