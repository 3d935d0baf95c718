/** A candidate's category in the console: choosing one, and renaming it. */

import { shownWhile } from "../../console/event/updates.js";
import { h, uniqueId } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { patch } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { formDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";

/** @import { LiveContest } from "../live-contest.js" */

const MAX_LENGTH = 100;

/** @param {LiveContest} live */
const named = (live) => live.categories.filter(({ name }) => name);

/** It offers the contest's categories, and takes a new one. @param {LiveContest} live @param {string} [value] */
export function categoryField(live, value) {
  const id = uniqueId();
  const element = field({
    name: "category",
    label: t("column.category"),
    hint: t("contest.category.hint"),
    value,
    maxlength: MAX_LENGTH,
    list: id,
    autocomplete: "off",
  });
  element.append(
    h(
      "datalist",
      { id },
      named(live).map(({ name }) => h("option", { value: name })),
    ),
  );
  return element;
}

/** @param {LiveContest} live */
export function renameCategoryButton(live) {
  const title = t("contest.category.rename");
  const ask = () =>
    formDialog(
      {
        title,
        submit: t("console.save"),
        onSubmit: ({ id, name }, signal) =>
          patch(`${live.path}/categories/${id}`, { name }, { signal }),
      },
      field({
        name: "id",
        label: t("column.category"),
        options: named(live).map(({ id, name }) => [String(id), name]),
      }),
      field({
        name: "name",
        label: t("contest.category.newName"),
        maxlength: MAX_LENGTH,
        required: true,
      }),
    );
  return shownWhile(live, () => live.categories.length, button(title, ask, { class: "small" }));
}
