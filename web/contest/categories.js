/** Ways to choose the category that a page shows. Without categories, each is hidden. */
import { h, redraw } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { every } from "../core/timers.js";

/** @import { LiveContest } from "./live-contest.js" */

const TURN_MS = 12_000;
/** @type {Record<string, number>} A presenter's remote sends the page keys. */
const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** @param {{name: string}} category */
export const categoryName = ({ name }) => name || t("contest.category.other");

/** A button for each, ticked once the voter has no more to give there.
 * @param {LiveContest} live @param {import("./voter.js").Voter} voter */
export function categoryButtons(live, voter) {
  const element = h("div", {
    class: "contest-categories",
    role: "group",
    "aria-label": t("contest.categories"),
  });
  voter.onChange(() => {
    const { categories } = live;
    element.hidden = !categories.length;
    redraw(element, categories, () =>
      categories.map((category) =>
        h(
          "button",
          { type: "button", onclick: () => live.showCategory(category.id) },
          categoryName(category),
          h("span", { class: "sr-only" }),
        ),
      ),
    );
    categories.forEach(({ id }, i) => {
      const [control, isDone] = [element.children[i], voter.isDoneIn(id)];
      control.setAttribute("aria-pressed", String(id === live.category?.id));
      control.classList.toggle("contest-done", isDone);
      control.children[0].textContent = isDone ? ` (${t("contest.voted")})` : "";
    });
  });
  return element;
}

/** @param {LiveContest} live */
export function categoryMenu(live) {
  const element = h("select", {
    class: "contest-category-menu",
    "aria-label": t("contest.category"),
    onchange: () => live.showCategory(Number(element.value)),
  });
  live.onChange(() => {
    const { categories } = live;
    element.hidden = !categories.length;
    redraw(element, categories, () =>
      categories.map((category) => h("option", { value: category.id }, categoryName(category))),
    );
    if (element.value !== String(live.category?.id)) element.value = String(live.category?.id);
  });
  return element;
}

/** Shows each category in turn, until someone takes over with the keyboard.
 * @param {LiveContest} live @param {{automatic: boolean}} options */
export function turnCategories(live, { automatic }) {
  /** @param {number} step */
  function turn(step) {
    const { categories } = live;
    const at = categories.findIndex(({ id }) => id === live.category?.id);
    if (at >= 0)
      live.showCategory(categories[(at + step + categories.length) % categories.length].id);
  }
  const timer = automatic ? every(TURN_MS, () => turn(1), live.signal) : undefined;
  /** @param {KeyboardEvent} event */
  function onKey({ key }) {
    if (!STEPS[key]) return;
    clearInterval(timer);
    turn(STEPS[key]);
  }
  addEventListener("keydown", onKey, { signal: live.signal });
}
