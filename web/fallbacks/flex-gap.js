/** Before Chrome 84, `gap` parts a grid's items but not a flex box's. Margins stand in for it. */

function hasFlexGap() {
  const probe = document.createElement("div");
  Object.assign(probe.style, { display: "flex", flexDirection: "column", rowGap: "1px" });
  probe.append(document.createElement("div"), document.createElement("div"));
  document.body.append(probe);
  const height = probe.scrollHeight;
  probe.remove();
  return height > 0;
}

/** The margins that a box's items lack. @param {Element} box */
function marginsIn(box) {
  const { display, flexDirection, flexWrap, rowGap, columnGap } = getComputedStyle(box);
  if (!display.endsWith("flex")) return [];
  const isRow = flexDirection === "row";
  return [...box.children].flatMap((item) => {
    const wanted = {
      "margin-left": isRow && item.previousSibling instanceof Text && columnGap,
      "margin-right": isRow && item.nextSibling && columnGap,
      "margin-bottom": (isRow ? flexWrap === "wrap" : item.nextSibling) && rowGap,
    };
    const own = getComputedStyle(item);
    return Object.entries(wanted)
      .filter(([side, gap]) => gap && own.getPropertyValue(side) === "0px")
      .map(([side, gap]) => ({ item: /** @type {HTMLElement} */ (item), side, gap: String(gap) }));
  });
}

/** @param {MutationRecord[]} changes */
function space(changes) {
  const boxes = changes.flatMap(({ target, addedNodes }) => [
    /** @type {Element} */ (target),
    ...[...addedNodes].flatMap((node) =>
      node instanceof Element ? [node, ...node.querySelectorAll("*")] : [],
    ),
  ]);
  // All is read before any is written, so that the page is laid out once.
  const margins = [...new Set(boxes)].flatMap(marginsIn);
  for (const { item, side, gap } of margins) item.style.setProperty(side, gap);
}

if (!hasFlexGap())
  new MutationObserver(space).observe(document.body, { childList: true, subtree: true });
