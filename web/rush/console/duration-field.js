import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { splitDuration, UNITS } from "../../core/time.js";
import { field } from "../../ui/form.js";

const LONGEST_SECONDS = 30 * 86_400;

/**
 * A length of time, as a number and a unit. Its `read` gives seconds.
 * @param {{name: string, label: string, hint?: string}} options
 * @param {number} seconds
 */
export function durationField(options, seconds) {
  const { size, count } = splitDuration(seconds);
  const element = field({ type: "number", value: count, required: true, step: "any", ...options });
  const unit = h(
    "select",
    { "aria-label": t("rush.unit", { label: options.label }) },
    UNITS.map(([name, value]) =>
      h("option", { value, selected: value === size }, t(`rush.unit.${name}`)),
    ),
  );
  element.control.after(unit);
  element.classList.add("rush-duration");

  function read() {
    const seconds = Math.round(Number(element.control.value) * Number(unit.value));
    if (seconds >= 1 && seconds <= LONGEST_SECONDS) return seconds;
    throw { code: "invalid_duration", field: options.name };
  }
  return Object.assign(element, { read });
}
