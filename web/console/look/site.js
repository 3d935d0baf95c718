/** The site's name, logo, colour, privacy link and feed. */
import { t } from "../../core/i18n.js";
import { acceptSite, onSite, site } from "../../core/site.js";
import { patch } from "../../sdk/api.js";
import { field } from "../../ui/form.js";
import { panel } from "../../ui/parts.js";
import { lookEditor } from "./editor.js";
import { colorField, pictureField } from "./fields.js";
import { phonePreview } from "./phone.js";

/** @param {AbortSignal} signal */
export function siteLookPanel(signal) {
  const preview = phonePreview();
  const logo = pictureField("logo", "/site", (write) => write.then(acceptSite), signal);
  const editor = lookEditor(
    {
      preview,
      save: async (changed, signal) => acceptSite(await patch("/site", changed, { signal })),
      onDraft: ({ name, color }) =>
        preview.show({ ...site, name, color }, { title: t("look.sample.title") }),
    },
    field({
      name: "name",
      label: t("look.name"),
      hint: t("look.name.hint"),
      required: true,
      maxlength: 60,
    }),
    logo,
    colorField(t("look.color.site")),
    field({
      name: "privacy_url",
      type: "url",
      label: t("look.privacy"),
      hint: t("look.privacy.hint"),
    }),
    field({ name: "feed", type: "checkbox", label: t("look.feed"), hint: t("look.feed.hint") }),
  );
  onSite(() => {
    logo.show(site.logo);
    editor.show({ ...site });
  }, signal);
  return panel(t("look.site"), t("look.site.advice"), editor);
}
