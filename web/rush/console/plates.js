/** The plates of a rush: import, batches to come, and the list. */

import { clearButton, exampleLink } from "../../console/event/lists.js";
import { pagedList } from "../../console/event/paged-list.js";
import { backToSteps } from "../../console/event/steps.js";
import { liveView } from "../../console/event/updates.js";
import { importPanel } from "../../console/import.js";
import { titleRow } from "../../console/parts.js";
import { instantField } from "../../console/schedule.js";
import { table } from "../../console/table.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { formatTime, time } from "../../core/time.js";
import { del, get } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";
import { badge, panel, row } from "../../ui/parts.js";
import { PLATE_STATES } from "../board.js";
import { pricedFace } from "../plate.js";
import { choiceFilter, historyLink } from "./parts.js";
import { plateActions } from "./plate-actions.js";
import { askAboutAmounts } from "./statement.js";

/** @import { RushConsole } from "./live-rush.js" */

const TONES = { free: "good", held: "warn", sold: "info" };

/** @param {Page} page @param {RushConsole} live */
export default function plates(page, live) {
  const { event: rush, path } = live;
  const [list, coming] = [plateGrid(live), batches(live)];
  const next = h("div", { class: "row optional" });
  const reload = () => Promise.all([list.reload(), coming.reload()]);
  const hint = t("rush.batch.hint", { zone: rush.time_zone });
  const release = instantField({ name: "", label: t("rush.batch.at"), hint }, rush.time_zone);
  const upload = importPanel({
    path: `${path}/plates/import`,
    hint: t("rush.plates.columns"),
    query() {
      // A time that is half typed reads as none, which would release the plates at once.
      if (release.control.validity.badInput) throw { code: "unfinished_time" };
      return { release_at: release.read() };
    },
    ask: (...question) => askAboutAmounts(...question) ?? askToResell(...question),
    onImported() {
      release.control.value = "";
      fill(next, backToSteps(live));
      return reload();
    },
  });
  page.root.append(
    panel(
      t("rush.plates.add"),
      t("rush.plates.advice"),
      exampleLink("plates", t("rush.plates.example")),
      h("div", { class: "grid" }, release),
      upload,
      next,
    ),
    coming,
    titleRow(
      t("rush.plates.released"),
      clearButton(live, "plates", t("rush.plates.clear.ask"), reload),
    ),
    list,
  );
}

/** @type {import("../../console/import.js").Ask} */
function askToResell(problems, answered, answer) {
  if (!problems.some(({ code }) => code === "plate_sold" || code === "plate_held")) return null;
  const confirm = button(t("rush.resell"), () => answer({ ...answered, resell: true }));
  return [h("p", null, t("rush.resell.advice")), row(confirm)];
}

/** @param {RushConsole} live */
function plateGrid(live) {
  /** @param {Api.Plate} plate @returns {HTMLElement} */
  const item = (plate) =>
    h(
      "li",
      null,
      historyLink(live, { plate: plate.plate }, pricedFace(plate, live.event.currency)),
      plate.tier === "premium" && h("i", null, t("rush.premium")),
      badge(TONES[plate.state], t(`rush.plate.${plate.state}`)),
      plateActions(live, plate, () => list.reload()),
    );

  const list = pagedList(live, {
    path: `${live.path}/plates`,
    name: "plates",
    empty: t("rush.plates.none"),
    filters: [
      { name: "q", label: t("column.plate") },
      choiceFilter("tier", t("rush.filter.tier"), ["normal", "premium"], ""),
      choiceFilter("state", t("rush.filter.state"), PLATE_STATES, "plate."),
    ],
    draw: (plates) => h("ul", { class: "grid rush-plates" }, plates.map(item)),
  });
  return list;
}

/** @param {RushConsole} live */
function batches(live) {
  const { event: rush, path } = live;
  // Most rushes have none, so it starts empty rather than loading.
  const element = h("section", { class: "stack optional" }, "");

  /** @param {Api.Batch} batch @returns {Promise<unknown>} */
  const withdraw = ({ id, release_at, plates: count }) =>
    confirmDialog({
      title: t("rush.batch.withdraw.ask", { count }),
      text: t("rush.batch.withdraw.text", { time: formatTime(release_at, rush.time_zone) }),
      submit: t("rush.batch.withdraw"),
      danger: true,
      onSubmit: (_, signal) => del(`${path}/batches/${id}`, { signal }).then(reload),
    });

  /** @param {Api.Batch[]} batches */
  const draw = (batches) => [
    h("h2", null, t("rush.batches")),
    table(
      t("rush.batches"),
      [
        { label: t("column.release_at"), cell: (batch) => time(batch.release_at, rush.time_zone) },
        { label: t("rush.plates"), cell: ({ plates }) => t("rush.found", { count: plates }) },
        {
          label: t("event.actions"),
          numeric: true,
          cell: (batch) =>
            button(t("rush.batch.withdraw"), () => withdraw(batch), { class: "small" }),
        },
      ],
      batches,
    ),
  ];

  const { reload } = liveView(
    live,
    element,
    (signal) => get(`${path}/batches`, { signal }),
    ({ batches }) => batches.length > 0 && draw(batches),
  );
  return Object.assign(element, { reload });
}
