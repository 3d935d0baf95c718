import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/**
 * The numbered steps that lead from a draft to a running event.
 * @param {{title: string, text: string, done?: boolean, action: HTMLElement}[]} steps
 */
export const stepList = (steps) =>
  h(
    "ol",
    { class: "console-steps" },
    steps.map(({ title, text, done, action }) => {
      const tick = done && h("span", { class: "sr-only" }, t("console.step.done"));
      const about = h("div", null, h("h3", null, title, tick), h("p", { class: "hint" }, text));
      return h("li", { class: done && "console-done" }, about, action);
    }),
  );
