/** A lottery in the console: how it is chosen, how far it has come, and its beacon. */

import { newTabButton } from "../../console/parts.js";
import { h, redraw, setText } from "../../core/dom.js";
import { hasDuty } from "../../core/duty.js";
import { t } from "../../core/i18n.js";
import { formatDuration } from "../../core/time.js";
import { get, put } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { formDialog } from "../../ui/dialog.js";
import { downloadLink } from "../../ui/download.js";
import { field } from "../../ui/form.js";
import { withLinks } from "../../ui/inline-text.js";
import { callout, panel, row, stack } from "../../ui/parts.js";
import { isPending, phaseOf, ticketsIn } from "../lottery/phase.js";
import { isYetToOpen } from "../status.js";

/** @import { RushConsole } from "./live-rush.js" */

const [DRAND, OTHER] = ["drand", "other"];

/** @type {import("../../console/event/kind.js").SettingGroup} */
export const startSettings = {
  settings: [
    {
      name: "start",
      type: "radio",
      initial: "race",
      options: ["lottery", "race"],
      implies: ({ start, beacon_source }) =>
        start === "lottery" && !beacon_source && { beacon_source: DRAND },
    },
    {
      name: "beacon_source",
      initial: "",
      draw: beaconField,
      shown: ({ start }) => start === "lottery",
      warning: ({ beacon_source }) => !beacon_source && t("rush.beacon.warning"),
    },
  ],
};

/** @param {import("../../ui/form.js").Field} about @param {string} value */
function beaconField(about, value) {
  const isNamed = Boolean(value) && value !== DRAND;
  const source = field({
    ...about,
    value: isNamed ? OTHER : value,
    options: [
      [DRAND, t("rush.beacon.drand")],
      [OTHER, t("rush.beacon.other")],
      ["", t("rush.beacon.none")],
    ],
  });
  const name = field({
    name: "",
    label: t("rush.beacon.name"),
    hint: t("rush.beacon.name.hint"),
    value: isNamed ? value : "",
    maxlength: 200,
  });
  const isOther = () => source.control.value === OTHER;
  name.hidden = !isOther();
  source.addEventListener("change", () => {
    name.hidden = !isOther();
  });
  const element = h("div", { class: "stack event-wide" }, source, name);

  function read() {
    if (!isOther()) return source.control.value;
    if (name.control.value.trim() || element.hidden) return name.control.value;
    throw { code: "invalid_value", field: about.name };
  }
  return Object.assign(element, { read });
}

/** What to say before a lottery is published. @param {Api.Rush} rush */
export function lotteryWarnings(rush) {
  if (rush.start !== "lottery" || rush.state !== "draft") return [];
  if (!isYetToOpen(rush)) return [t("error.needs_opening")];
  return [
    t("rush.lottery.publish", { time: formatDuration(rush.hold_seconds) }),
    Boolean(rush.beacon_source) && t("rush.lottery.publish.beacon"),
    Boolean(rush.next_release_at) && t("rush.lottery.batches"),
  ];
}

/** @param {RushConsole} live */
export function lotteryPanel(live) {
  const { event: rush, path } = live;
  if (rush.start !== "lottery") return null;
  const [summary, next] = [h("p"), stack()];
  const enter = button(t("rush.beacon.enter"), () => askForBeacon(live), { class: "primary" });
  live.onChange(() => {
    const phase = phaseOf(rush);
    const counts = { count: ticketsIn(rush), withdrawn: rush.lottery?.withdrawn ?? 0 };
    setText(summary, `${t(`rush.lottery.${phase}`)} ${t("rush.lottery.counts", counts)}`);
    const hasBatches = isPending(rush) && Boolean(rush.next_release_at);
    redraw(next, [phase, hasBatches], () => [
      hasBatches && callout("info", t("rush.lottery.batches")),
      phase === "beacon" && hasDuty("run", path) && h("p", null, enter),
    ]);
  });

  const links = [
    newTabButton(`${path}/board`, t("rush.lottery.projector")),
    newTabButton(`${path}/lottery`, t("rush.draw.title")),
    downloadLink(t("rush.draw.download"), `${path}/lottery.csv`),
  ];
  return panel(t("rush.option.start.lottery"), null, summary, next, row(links));
}

/** @param {RushConsole} live */
async function askForBeacon({ path, signal }) {
  /** @type {Api.LotteryRecord} */
  const { beacon_url, beacon_source } = await get(`${path}/lottery`, { signal });
  return formDialog(
    {
      title: t("rush.beacon.enter"),
      text: t("rush.beacon.enter.text"),
      submit: t("rush.beacon.draw"),
      onSubmit: ({ beacon }, signal) =>
        put(`${path}/lottery/beacon`, { beacon: beacon.trim() }, { signal }),
    },
    h("p", { class: "callout info rush-pay" }, withLinks(beacon_url ?? beacon_source)),
    field({
      name: "beacon",
      label: t("rush.draw.beacon"),
      hint: beacon_url ? t("rush.beacon.hint.drand") : t("rush.beacon.hint.other"),
      required: true,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    }),
  );
}
