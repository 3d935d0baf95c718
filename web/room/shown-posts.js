/** The posts that everyone sees, with the choice of their order. */

import { h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { setQuery } from "../core/router.js";
import { button } from "../ui/action.js";
import { loading, notice } from "../ui/states.js";
import { steadyList } from "./steady-list.js";

/**
 * @param {import("./live-room.js").LiveRoom} live
 * @param {Parameters<typeof steadyList>[0]["create"]} create
 * @param {(listener: () => void) => void} onChange
 */
export function shownPosts(live, create, onChange) {
  const catchUp = h("button", {
    type: "button",
    class: "spark small room-catch-up",
    onclick: showLatest,
  });
  const list = steadyList(
    {
      label: t("room.posts"),
      goneText: t("room.gone"),
      create,
      find: (id) => live.post(id),
      onShow({ isBehind, fresh }) {
        catchUp.hidden = !isBehind;
        setText(catchUp, fresh ? t("room.fresh", { count: fresh }) : t("room.reorder"));
      },
    },
    live.signal,
  );
  const sorts = /** @type {const} */ (["top", "new"]).map((sort) => {
    function onclick() {
      setQuery({ sort: sort === "top" ? null : sort });
      live.sortBy(sort);
      list.settle();
    }
    return h("button", { type: "button", value: sort, onclick }, t(`room.sort.${sort}`));
  });
  const bar = h(
    "div",
    { class: "room-bar" },
    h("div", { class: "room-sorts", role: "group", "aria-label": t("room.sort") }, sorts),
    catchUp,
  );
  const [waiting, empty] = [loading(), notice({ title: t("room.empty") })];
  const more = button(t("room.more"), () => live.showMore());
  const element = h("div", { class: "stack tight room-shown" }, bar, list, waiting, empty, more);

  function showLatest() {
    list.focus({ preventScroll: true });
    list.settle();
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }

  onChange(() => {
    list.show(live.listed);
    for (const choice of sorts)
      choice.setAttribute("aria-pressed", String(choice.value === live.sort));
    waiting.hidden = live.isLoaded;
    empty.hidden = !live.isLoaded || list.childElementCount > 0;
    more.hidden = !live.isLoaded || !live.hasMore;
  });
  return Object.assign(element, { list });
}
