import { pageOf } from "../../console/event/frame.js";
import { backToSteps } from "../../console/event/steps.js";
import { shownWhile } from "../../console/event/updates.js";
import { importPanel } from "../../console/import.js";
import { table } from "../../console/table.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { field } from "../../ui/form.js";
import { linkButton, panel, row } from "../../ui/parts.js";

const COLUMNS = ["name", "occupation", "photo", "category", "number"];

/** @param {Page} page @param {import("./kind.js").ContestConsole} live */
export default function importCandidates(page, live) {
  const replace = field({ name: "replace", label: t("contest.import.replace"), type: "checkbox" });
  const replacing = /** @type {HTMLInputElement} */ (replace.control);
  const candidates = pageOf(live, "candidates");
  const onward = row(h("a", { href: candidates }, t("contest.import.byHand")));
  shownWhile(live, () => live.contest.candidates && !live.contest.total, replace);
  const importer = importPanel({
    path: `${live.path}/candidates/import`,
    hint: t("contest.import.hint"),
    query: () => ({ replace: replacing.checked && !replace.hidden }),
    onImported: () =>
      fill(
        onward,
        backToSteps(live),
        linkButton(pageOf(live, "photos"), t("contest.photos")),
        linkButton(candidates, t("contest.everyone")),
      ),
  });
  const example = table(
    t("contest.import.example"),
    COLUMNS.map((name) => ({
      label: t(`column.${name}`),
      cell: () => t(`contest.import.example.${name}`),
    })),
    [null],
  );
  page.root.append(
    panel(t("contest.import"), t("contest.import.advice"), example, replace, importer, onward),
  );
}
