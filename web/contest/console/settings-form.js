/** The one form for a new contest and for its settings. */
import { scheduleFields } from "../../console/schedule.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { field, form } from "../../ui/form.js";

const MOST_VOTES = 1_000_000;
const CHOICES = {
  voters: ["guests", "accounts", "codes"],
  captcha: ["pow", "image", "none"],
  period: ["contest", "day"],
  results: ["live", "hidden"],
};

/**
 * @param {Partial<import("../live-contest.js").Contest>} saved Empty for a new contest.
 * @param {string} submit
 * @param {(settings: import("../../ui/form.js").Values, signal: AbortSignal) => unknown} onSubmit
 */
export function settingsForm(saved, submit, onSubmit) {
  /** A choice whose hint explains the option that is chosen. @param {keyof typeof CHOICES} name */
  function choice(name) {
    const element = field({
      name,
      label: t(`contest.setting.${name}`),
      value: saved[name],
      options: CHOICES[name].map((value) => [value, t(`contest.option.${name}.${value}`)]),
      onchange: explain,
    });
    function explain() {
      const text = t(`contest.about.${name}.${element.control.value}`);
      element.querySelector(".hint")?.replaceChildren(text);
    }
    explain();
    return element;
  }

  /** @param {"votes_per_voter" | "votes_per_candidate"} name */
  const allowance = (name) =>
    field({
      name,
      label: t(`contest.setting.${name}`),
      hint: t(`contest.about.${name}`),
      type: "number",
      value: saved[name] ?? 1,
      min: 1,
      max: MOST_VOTES,
      required: true,
    });

  /** @param {string} legend @param {import("../../core/dom.js").Child[]} fields */
  const group = (legend, ...fields) =>
    h(
      "fieldset",
      null,
      h("legend", null, legend),
      h("div", { class: "grid contest-fields" }, ...fields),
    );

  const schedule = scheduleFields(saved);
  const element = form(
    { submit, onSubmit: (values, signal) => onSubmit({ ...values, ...schedule.read() }, signal) },
    field({
      name: "title",
      label: t("contest.setting.title"),
      hint: t("contest.about.title"),
      value: saved.title,
      maxlength: 200,
      required: true,
      autocomplete: "off",
    }),
    // Once the contest exists, hiding and revealing is a button on each of its pages.
    group(
      t("contest.group.who"),
      choice("voters"),
      choice("captcha"),
      !saved.id && choice("results"),
    ),
    group(
      t("contest.group.votes"),
      allowance("votes_per_voter"),
      allowance("votes_per_candidate"),
      choice("period"),
    ),
    schedule,
  );
  element.classList.add("card", "contest-settings");
  return element;
}
