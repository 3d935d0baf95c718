/** What each of a contest's pages in the console begins with: title, state, controls and tabs. */
import { viewers } from "../../console/viewers.js";
import { fill, h, redraw, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { tabs } from "../../ui/tabs.js";
import { loadContest } from "../live-contest.js";
import { statusLine } from "../status.js";
import { controls } from "./controls.js";

const TABS = ["overview", "candidates", "codes", "results", "dispute", "settings", "audit"];

/** The address of one of a contest's pages in the console.
 * @param {import("../live-contest.js").LiveContest} live @param {string} [name] */
export const pageOf = (live, name = "overview") =>
  `/console${live.path}${name === "overview" ? "" : `/${name}`}`;

/**
 * Draws the frame, for the page to append to. The contest has its counts even while hidden.
 * @param {import("../../core/router.js").Page} page
 * @param {string} tab
 */
export async function openFrame(page, tab) {
  const live = await loadContest(page);
  const title = h("h1");
  const navigation = h("div");
  live.follow({ asOperator: true });
  live.onChange(() => {
    const { contest } = live;
    const names = TABS.filter(
      (name) => name !== "codes" || name === tab || contest.voters === "codes",
    );
    page.setTitle(`${t(`contest.tab.${tab}`)} · ${contest.title}`);
    setText(title, contest.title);
    redraw(navigation, names, () =>
      tabs(
        t("kind.contest"),
        names.map((name) => ({
          href: pageOf(live, name),
          label: t(`contest.tab.${name}`),
          current: name === tab,
        })),
      ),
    );
  });
  const heading = h(
    "div",
    { class: "contest-heading" },
    title,
    viewers(page.signal, `contest:${live.contest.id}`),
  );
  const state = h("div", { class: "row spread" }, statusLine(live), controls(live));
  fill(page.root, h("header", { class: "stack contest-frame" }, heading, state, navigation));
  // On a phone the tabs are a strip, whose present link may lie past the edge.
  const current = navigation.querySelector("[aria-current=page]");
  current?.parentElement?.scrollTo(current.getBoundingClientRect().left - innerWidth / 3, 0);
  return live;
}
