/** An event's banner, colour and description, and whether it is listed. */
import { t } from "../../core/i18n.js";
import { resource } from "../../core/resource.js";
import { onSite, site } from "../../core/site.js";
import { patch, post } from "../../sdk/api.js";
import { field } from "../../ui/form.js";
import { onTyped } from "../../ui/keys.js";
import { lookEditor } from "../look/editor.js";
import { colorField, pictureField } from "../look/fields.js";
import { phonePreview } from "../look/phone.js";
import { showAnswer } from "./updates.js";

/** @param {Page} page @param {import("./kind.js").EventConsole} live */
export default function look(page, live) {
  const { path, signal } = live;
  const preview = phonePreview();
  /** @type {Values} */
  let draft = live.event;
  let typedHtml = "";

  function showDraft() {
    const isSaved = draft.description === live.event.description;
    preview.show(site, isSaved ? draft : { ...draft, description_html: typedHtml });
  }
  const banner = pictureField("banner", path, (write) => showAnswer(live, write), signal);
  const description = field({
    name: "description",
    type: "textarea",
    rows: 10,
    label: t("look.description"),
    hint: t("look.description.hint"),
  });
  const editor = lookEditor(
    {
      preview,
      save: (changed, signal) => showAnswer(live, patch(path, changed, { signal, slow: true })),
      onDraft(values) {
        draft = values;
        showDraft();
      },
    },
    banner,
    colorField(t("look.color.event")),
    description,
    field({
      name: "listed",
      type: "checkbox",
      label: t("look.listed"),
      hint: t("look.listed.hint"),
    }),
  );
  live.onChange(() => {
    banner.show(live.event.banner);
    editor.show(live.event);
  });
  onSite(showDraft, signal);

  const rendered = resource(
    (signal) => post("/description-previews", { description: draft.description }, { signal }),
    {
      signal,
      onData({ description_html }) {
        typedHtml = description_html;
        showDraft();
      },
      onError() {}, // Saving says what is wrong.
    },
  );
  onTyped(description.control, rendered.reload);
  page.root.append(editor);
}
