/** What the console needs to know of rushes. */

import { perAddress } from "../../console/event/address-rules.js";
import { admissionGroup, captchaSetting } from "../../console/event/admission.js";
import { listTabs } from "../../console/event/lists.js";
import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { formatTime } from "../../core/time.js";
import { countdown } from "../../ui/countdown.js";
import { field } from "../../ui/form.js";
import { stateBadge } from "../../ui/parts.js";
import { totalOf } from "../board.js";
import { isYetToOpen } from "../status.js";
import { describe } from "./audit-lines.js";
import { durationField } from "./duration-field.js";
import { loadRush } from "./live-rush.js";
import { lotteryWarnings, startSettings } from "./lottery.js";
import { historyLink } from "./parts.js";

/** @import { LiveRush } from "./live-rush.js" */

/** @param {Values} settings */
const takesDeposits = ({ confirm }) => confirm === "deposit";

/** @type {import("../../console/event/kind.js").Kind<LiveRush>} */
export const kind = {
  name: "rush",
  load: loadRush,
  tabs: [
    { name: "plates" },
    ...listTabs,
    {
      name: "review",
      shown: ({ event, totals }) => event.review || totals.review,
      count: ({ totals }) => totals.review,
    },
    { name: "holds" },
    { name: "line" },
    { name: "deposits" },
    { name: "money", shown: ({ event }) => event.confirm === "deposit" },
    { name: "history" },
  ],
  settings: [
    startSettings,
    admissionGroup(
      {
        name: "entry",
        initial: "accounts",
        warning: ({ entry }) => entry === "guests" && t("rush.entry.warning"),
        implies: ({ entry, captcha }) =>
          entry === "guests" && captcha === "none" && { captcha: "pow" },
      },
      perAddress(""),
      captchaSetting(["none", "pow", "image", "hosted"]),
    ),
    {
      settings: [
        { name: "confirm", type: "radio", initial: "deposit", options: ["deposit", "holder"] },
        {
          name: "price",
          initial: "",
          attributes: { inputmode: "decimal", autocomplete: "off" },
          shown: takesDeposits,
        },
        {
          name: "currency",
          initial: "",
          attributes: { maxlength: 3, autocapitalize: "characters", spellcheck: "false" },
          shown: takesDeposits,
        },
        {
          name: "payment_url",
          initial: "",
          draw: paymentLinkField,
          shown: takesDeposits,
        },
        {
          name: "payment_instructions",
          type: "textarea",
          initial: "",
          attributes: { rows: 3, maxlength: 1000 },
          shown: takesDeposits,
        },
        { name: "hold_seconds", initial: 900, draw: durationField },
        { name: "review", type: "checkbox", initial: false },
      ],
    },
    {
      name: "more",
      settings: [
        {
          name: "premium_pattern",
          initial: "[68]",
          attributes: { maxlength: 200, spellcheck: "false" },
        },
        {
          name: "wait_seconds",
          initial: 1800,
          draw: durationField,
          shown: ({ start }) => start === "race",
        },
        { name: "review_seconds", initial: 300, draw: durationField },
      ],
    },
  ],
  statusLine,
  steps,
  missing: (rush) => [
    ...lotteryWarnings(rush),
    !totalOf(rush.counts) && !rush.next_release_at && t("rush.missing.plates"),
  ],
  personLink: (live, person) => historyLink(live, { person }, person),
  copies: ["plates"],
  embed: { height: 720 },
  describe,
};

/** Its hint shows the placeholders, which are written as those of words are.
 * @param {import("../../ui/form.js").Field} about @param {string} value */
function paymentLinkField(about, value) {
  const names = ["payment_code", "amount", "currency", "plate", "hold_id"];
  const hint = t(
    "rush.hint.payment_url",
    Object.fromEntries(names.map((name) => [name, `{${name}}`])),
  );
  return field({ ...about, hint, value, inputmode: "url", spellcheck: "false" });
}

/** @param {LiveRush} live */
function statusLine({ event: rush, signal, onChange }) {
  const element = h("div", { class: "line rush-status-line" });
  /** @param {string} label @param {string} instant */
  const until = (label, instant) => [
    `${label} `,
    countdown(instant, signal),
    h("small", null, formatTime(instant, rush.time_zone)),
  ];
  function outlook() {
    const { state, opens_at, closes_at, time_zone } = rush;
    if (state === "scheduled" && opens_at) return until(t("time.until.scheduled"), opens_at);
    if (state === "open" && closes_at) return until(t("time.until.open"), closes_at);
    if (state === "paused" && opens_at && isYetToOpen(rush)) {
      return t("rush.clock.pausedEarly", { time: formatTime(opens_at, time_zone) });
    }
    return t(`rush.clock.${state}`);
  }
  onChange(() => {
    const facts = [rush.state, rush.opens_at, rush.closes_at, rush.time_zone, isYetToOpen(rush)];
    redraw(element, facts, () => [stateBadge(rush.state), h("p", null, outlook())]);
  });
  return element;
}

/** @param {LiveRush} live */
function steps(live) {
  const { opens_at, time_zone, next_release_at, counts } = live.event;
  const opening = opens_at
    ? t("rush.step.settings.at", { time: formatTime(opens_at, time_zone) })
    : t("rush.step.settings.now");
  const ready = totalOf(counts) > 0 && t("rush.step.plates.done", { count: totalOf(counts) });
  const coming =
    !!next_release_at && t("rush.moreAt", { time: formatTime(next_release_at, time_zone) });
  return [
    { name: "settings", done: opening },
    { name: "plates", done: ready || coming },
  ];
}
