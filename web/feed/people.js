import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { onEnter, onTyped } from "../ui/keys.js";
import { notice } from "../ui/states.js";
import { layout } from "./layout.js";
import { peopleList } from "./person.js";

/** Everyone, narrowed by name as it is typed. @param {Page} page */
export default function people(page) {
  const { query, signal, setTitle } = page;
  /** @param {string} q */
  const empty = (q) =>
    q
      ? notice({ title: t("feed.people.none"), text: t("feed.people.advice") })
      : notice({ title: t("feed.people.empty") });
  const list = peopleList({ path: "/users", empty }, page);
  const label = t("feed.people.search");
  const box = h("input", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    value: query.get("q"),
    maxlength: 64,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });

  const search = () => signal.aborted || list.search(box.value.trim().replace(/^@/, ""));
  onTyped(box, search);
  onEnter(box, search);

  setTitle(t("feed.people.title"));
  layout(
    page,
    h("h1", null, t("feed.people.title")),
    h("div", { role: "search" }, box),
    list.element,
  );
  return list.start();
}
