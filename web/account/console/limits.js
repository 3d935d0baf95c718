/** Limiting an operator, whether a person or a token, to some events and to a duty. */
import { appliesTo } from "../../console/duties.js";
import { h, setText } from "../../core/dom.js";
import { pathOf } from "../../core/duty.js";
import { listEvents } from "../../core/events.js";
import { t } from "../../core/i18n.js";
import { field } from "../../ui/form.js";
import { badge, stack } from "../../ui/parts.js";
import { roleField } from "./parts.js";

/** @typedef {Pick<Api.User, "role" | "events" | "duty">} Holder */

const DUTIES = ["read", "moderate", "review", "deposits"];
const MOST_OFFERED = 1000;

/** Such as "Rush 3". @param {string} name */
const numbered = (name) => name.replace(/(\w+):/, (_, kind) => `${t(`kind.${kind}`)} `);

/** @param {Holder} holder */
export const limitBadges = ({ duty, events }) => [
  duty && badge("", t(`duty.${duty}`)),
  events?.map((name) =>
    h("a", { class: "badge", href: `/console${pathOf(name)}` }, numbered(name)),
  ),
];

/** Every event's title by its name, with what is running first. */
async function readTitles() {
  const events = await listEvents(undefined, { per_page: MOST_OFFERED });
  return new Map(events.map(({ kind, id, title }) => [`${kind}:${id}`, title]));
}

/**
 * A choice of role, and of an operator's limits. `read` gives them as the API takes them.
 * @param {Api.Role[]} roles @param {Holder} holder
 */
export async function roleFields(roles, { role, duty, events }) {
  const titles = await readTitles();
  const roleChoice = roleField(roles, role);
  const dutyChoice = field({
    name: "",
    label: t("account.duty"),
    value: duty ?? "run",
    options: ["run", ...DUTIES].map((name) => [name, t(`duty.${name}`)]),
  });
  const reach = field({
    name: "events",
    label: t("account.reach"),
    value: events ? "some" : "all",
    options: ["all", "some"].map((name) => [name, t(`account.reach.${name}`)]),
  });
  const ticks = [...new Set([...(events ?? []), ...titles.keys()])].map((name) => {
    const title = titles.get(name);
    const [label, hint] = title ? [title, numbered(name)] : [numbered(name)];
    const tick = field({ name: "", type: "checkbox", label, hint, value: events?.includes(name) });
    return Object.assign(tick, { event: name });
  });
  const list = h("div", { class: "stack account-events" }, ticks);
  const limits = stack(dutyChoice, reach, list);
  const element = h("div", { class: "stack", onchange: update }, roleChoice, limits);
  const chosenDuty = () =>
    dutyChoice.control.value === "run"
      ? null
      : /** @type {import("../../core/duty.js").Duty} */ (dutyChoice.control.value);

  function update() {
    const duty = chosenDuty();
    limits.hidden = roleChoice.control.value !== "operator";
    list.hidden = reach.control.value === "all";
    setText(Object(dutyChoice.querySelector(".hint")), duty ? t(`duty.${duty}.text`) : "");
    Object(roleChoice.querySelector(".hint")).hidden = !limits.hidden && (duty || !list.hidden);
    for (const tick of ticks) tick.hidden = duty !== null && !appliesTo(duty, pathOf(tick.event));
  }
  update();

  function read() {
    const role = roleChoice.control.value;
    if (limits.hidden) return { role };
    const ticked = ticks.filter((tick) => !tick.hidden && Object(tick.control).checked);
    return { role, duty: chosenDuty(), events: list.hidden ? null : ticked.map((it) => it.event) };
  }
  return Object.assign(element, { read });
}
