/** The people who may enter, with their access codes. */

import { importPanel } from "../../console/import.js";
import { panel } from "../../console/panel.js";
import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { clearButton } from "./clear.js";
import { openOffice } from "./office.js";
import { pagedList } from "./paged-list.js";
import { exampleLink, exportLinks, historyLink, titleRow } from "./parts.js";
import { nextStep } from "./steps.js";

/** @typedef {{person: string, name: string, code: string, entered: boolean}} Person */

/** @param {import("../../core/router.js").Page} page */
export default async function roster(page) {
  const office = await openOffice(page, "roster");
  const title = t("rush.tab.roster");
  const next = nextStep(office);

  /** @param {Person[]} people */
  const draw = (people) =>
    table(
      title,
      [
        {
          label: t("column.person"),
          cell: ({ person }) => historyLink(office, { person }, person),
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
  const list = pagedList(office, {
    path: `${office.path}/roster`,
    name: "people",
    empty: t("rush.roster.none"),
    filters: [{ name: "q", label: t("rush.roster.search") }],
    draw,
  });
  const upload = importPanel({
    path: `${office.path}/roster/import`,
    hint: t("rush.roster.columns"),
    onImported() {
      next.offer();
      return list.reload();
    },
  });
  const unused = h("p", { class: "callout warn" }, t("rush.roster.unused"));
  office.onChange(() => {
    unused.hidden = office.rush.entry === "roster";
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
    titleRow(title, exportLinks(office, "roster"), clearButton(office, "roster", list.reload)),
    list,
  );
}
