import { h } from "../core/dom.js";

/**
 * Checkboxes for the rows of a list, which stay ticked when it is drawn again.
 * @param {() => Element} list
 * @param {() => void} [onChange]
 */
export function tickBoxes(list, onChange) {
  /** @type {number[]} */
  let kept = [];
  const boxes = () => [...list().querySelectorAll("input")];
  /** What is out of sight is never decided. */
  const ticked = () => boxes().flatMap((box) => (box.checked ? Number(box.value) : []));

  function onchange() {
    kept = ticked();
    onChange?.();
  }

  function tickAll() {
    const wanted = boxes().some((box) => !box.checked);
    for (const box of boxes()) box.checked = wanted;
    onchange();
  }

  /** @param {number} id @param {string} [label] */
  const box = (id, label) =>
    h("input", {
      type: "checkbox",
      value: id,
      checked: kept.includes(id),
      onchange,
      "aria-label": label,
    });
  return { box, ticked, tickAll };
}
