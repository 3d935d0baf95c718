/** The people who may enter, with their access codes. */

import { openConsole } from "../../console/event/frame.js";
import { pagedList } from "../../console/event/paged-list.js";
import { backToSteps } from "../../console/event/steps.js";
import { importPanel } from "../../console/import.js";
import { panel } from "../../console/panel.js";
import { table } from "../../console/table.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { clearButton } from "./clear.js";
import { kind } from "./kind.js";
import { exampleLink, exportLinks, historyLink, titleRow } from "./parts.js";

/** @typedef {import("../../sdk/schema.js").RosterPerson} Person */

/** @param {import("../../core/router.js").Page} page */
export default async function roster(page) {
  const live = await openConsole(kind, page, "roster");
  const title = t("rush.tab.roster");
  const next = h("div", { class: "row event-onward" });

  /** @param {Person[]} people */
  const draw = (people) =>
    table(
      title,
      [
        {
          label: t("column.person"),
          cell: ({ person }) => historyLink(live, { person }, person),
        },
        { label: t("column.name"), cell: ({ name }) => name },
        { label: t("column.code"), cell: ({ code }) => h("code", null, code) },
        {
          label: t("console.state"),
          cell: ({ entered }) =>
            entered
              ? h("span", { class: "badge good" }, t("rush.roster.entered"))
              : h("span", { class: "badge" }, t("rush.roster.absent")),
        },
      ],
      people,
    );
  const list = pagedList(live, {
    path: `${live.path}/roster`,
    name: "people",
    empty: t("rush.roster.none"),
    filters: [{ name: "q", label: t("rush.roster.search") }],
    draw,
  });
  const upload = importPanel({
    path: `${live.path}/roster/import`,
    hint: t("rush.roster.columns"),
    onImported() {
      fill(next, backToSteps(live));
      return list.reload();
    },
  });
  const unused = h("p", { class: "callout warn" }, t("rush.roster.unused"));
  live.onChange(() => {
    unused.hidden = live.event.entry === "roster";
  });
  page.root.append(
    panel(
      t("rush.roster.add"),
      t("rush.roster.advice"),
      unused,
      exampleLink("roster"),
      upload,
      next,
    ),
    titleRow(title, exportLinks(live, "roster"), clearButton(live, "roster", list.reload)),
    list,
  );
}
