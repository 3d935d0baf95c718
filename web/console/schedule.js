/** Fields for times, typed as the clocks of the event's zone show them. */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { field } from "../ui/form.js";
import { toInstant, toWallTime } from "./zones.js";

/** @typedef {{opens_at: string | null, closes_at: string | null, time_zone: string}} Schedule */

/**
 * One instant. Its `read` gives RFC 3339, or null if empty, and throws what a form can show.
 * @param {import("../ui/form.js").Field & {value?: string | null, required?: boolean}} options
 * @param {string} zone The zone in which `value` is shown, and by default read.
 */
export function instantField({ value, ...options }, zone) {
  const shown = value ? toWallTime(value, zone).replace(/:00$/, "") : "";
  const limits = {
    min: "1970-01-02T00:00",
    max: "9998-12-31T23:59",
    step: shown.length > 16 ? 1 : 60,
  };
  const element = field({ type: "datetime-local", value: shown, ...limits, ...options });

  function read(inZone = zone) {
    const typed = element.control.value;
    if (!typed) return null;
    // Left alone it stays exact, even in the hour that the clocks show twice.
    if (value && typed === shown && inZone === zone) return value;
    const instant = toInstant(typed, inZone);
    if (!instant) throw { code: "time_skipped", field: options.name };
    return instant;
  }
  return Object.assign(element, { read });
}

/**
 * Opening, closing and zone. In a form: `onSubmit: (values) => save({...values, ...schedule.read()})`.
 * @param {Partial<Schedule>} [saved] Without it, the zone is the browser's.
 */
export function scheduleFields({ opens_at, closes_at, time_zone } = {}) {
  const savedZone = time_zone || Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = new Set([savedZone, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  const zone = field({
    name: "time_zone",
    label: t("schedule.zone"),
    hint: t("schedule.zone.hint"),
    value: savedZone,
    options: [...zones].map((name) => [name, name.replace(/_/g, " ")]),
  });
  /** @param {"opens" | "closes"} end @param {string | null} [value] */
  const endField = (end, value) =>
    instantField(
      { name: `${end}_at`, label: t(`schedule.${end}`), hint: t(`schedule.${end}.hint`), value },
      savedZone,
    );
  const [opens, closes] = [endField("opens", opens_at), endField("closes", closes_at)];

  /** @returns {Schedule} */
  function read() {
    const time_zone = zone.control.value;
    const [opens_at, closes_at] = [opens.read(time_zone), closes.read(time_zone)];
    if (opens_at && closes_at && Date.parse(closes_at) <= Date.parse(opens_at)) {
      throw { code: "invalid_value", field: "closes_at" };
    }
    return { opens_at, closes_at, time_zone };
  }
  const fields = h("div", { class: "grid console-schedule" }, opens, closes, zone);
  const element = h("fieldset", null, h("legend", null, t("schedule.title")), fields);
  return Object.assign(element, { read });
}
