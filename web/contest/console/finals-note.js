import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { resource } from "../../core/resource.js";
import { get } from "../../sdk/api.js";
import { callout } from "../../ui/parts.js";

/** Says on a heat's codes or roster that its finals have their own.
 * @param {import("../live-contest.js").LiveContest} live @param {string} list */
export function finalsNote({ contest, signal }, list) {
  const note = h("div", { class: "stack", hidden: true });
  /** @param {Api.Contest} final */
  const line = ({ id, title }) =>
    callout(
      "warn",
      t("contest.final.ownList"),
      " ",
      h("a", { href: `/console/contests/${id}/${list}` }, title),
    );
  resource((signal) => get("/contests", { query: { final_of: contest.id }, signal }), {
    signal,
    onData({ contests }) {
      note.replaceChildren(...contests.map(line));
      note.hidden = !contests.length;
    },
  });
  return note;
}
