/** The way from a draft to a running rush. */
import { panel } from "../../console/panel.js";
import { stepList } from "../../console/steps.js";
import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { formatTime } from "../../core/time.js";
import { button } from "../../ui/action.js";
import { totalOf } from "../board.js";
import { liveView } from "./office.js";
import { askToOpen } from "./steering.js";

/** @typedef {import("./office.js").Office} Office */

/** @param {Office} office @param {AbortSignal} signal */
async function stepsOf({ rush, path, home }, signal) {
  const { opens_at, time_zone, entry, next_release_at } = rush;
  const plates = totalOf(rush.counts);
  const people = entry === "roster" ? (await get(`${path}/roster`, { signal })).total : 0;
  const opening = opens_at
    ? t("rush.step.settings.at", { time: formatTime(opens_at, time_zone) })
    : t("rush.step.settings.now");
  const steps = [
    { name: "settings", done: opening },
    {
      name: "plates",
      done: plates
        ? t("rush.step.plates.done", { count: plates })
        : next_release_at && t("rush.moreAt", { time: formatTime(next_release_at, time_zone) }),
    },
    { name: "roster", done: people && t("rush.step.roster.done", { count: people }) },
  ];
  return steps
    .filter(({ name }) => name !== "roster" || entry === "roster")
    .map((step) => ({ ...step, href: `${home}/${step.name}` }));
}

/** @param {Office} office */
export function checklist(office) {
  const region = h("div");
  /** @param {AbortSignal} signal */
  const read = (signal) => stepsOf(office, signal);
  liveView(office, region, read, (steps) => stepsPanel(office, steps));
  return region;
}

/** @param {Office} office @param {Awaited<ReturnType<typeof stepsOf>>} steps */
function stepsPanel(office, steps) {
  const next = steps.find(({ done }) => !done);
  const items = steps.map((step) => {
    const { name, href, done } = step;
    const link = { href, class: step === next ? "button primary small" : "button small" };
    const action = h("a", link, done ? t(`rush.step.${name}.again`) : t(`rush.step.${name}.go`));
    const text = done || t(`rush.step.${name}.todo`);
    return { title: t(`rush.step.${name}`), text, done: Boolean(done), action };
  });
  const publish = button(t("rush.step.publish.go"), () => askToOpen(office), {
    class: next ? "small" : "primary small",
  });
  const last = {
    title: t("rush.step.publish"),
    text: t("rush.step.publish.todo"),
    action: publish,
  };
  return panel(t("rush.steps"), null, stepList([...items, last]));
}

/** Leads back to the list once a draft's step is done. @param {Office} office */
export function nextStep({ rush, home }) {
  const link = h("a", { class: "button primary", href: home }, t("rush.step.next"));
  const element = h("p", { hidden: true }, link);
  function offer() {
    element.hidden = rush.state !== "draft";
  }
  return Object.assign(element, { offer });
}
