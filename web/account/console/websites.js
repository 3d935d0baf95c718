/** The other websites on which people may take part. */

import { t } from "../../core/i18n.js";
import { acceptSite, onSite, site } from "../../core/site.js";
import { patch } from "../../sdk/api.js";
import { field, form } from "../../ui/form.js";
import { toast } from "../../ui/notify.js";
import { panel } from "../../ui/parts.js";

/** People paste a page's whole address, or a bare name. @param {string} typed */
function originOf(typed) {
  try {
    return new URL(typed.includes("://") ? typed : `https://${typed}`).origin;
  } catch {
    return typed; // the server refuses it
  }
}

/** @param {AbortSignal} signal */
export function websitesPanel(signal) {
  const list = field({
    name: "embed_origins",
    type: "textarea",
    label: t("account.websites.label"),
    hint: t("account.websites.hint"),
    placeholder: "https://news.example.org",
    spellcheck: "false",
  });
  let saved = "";
  const editor = form(
    {
      submit: t("account.websites.save"),
      async onSubmit(values, signal) {
        const embed_origins = values.embed_origins.match(/[^\s,，]+/g)?.map(originOf) ?? [];
        acceptSite(await patch("/site", { embed_origins }, { signal }));
        list.control.value = saved;
        toast(t("console.saved"));
      },
    },
    list,
  );
  onSite(() => {
    const isUntouched = list.control.value === saved;
    saved = site.embed_origins.join("\n");
    if (isUntouched) list.control.value = saved;
  }, signal);
  return panel(t("account.websites"), t("account.websites.advice"), editor);
}
