import { h } from "../../core/dom.js";
import { errorText, t } from "../../core/i18n.js";
import { post } from "../../sdk/api.js";
import { isCancelled } from "../../sdk/errors.js";

const MOST_PICTURES = 4;

/**
 * The pictures of a post that is being written. Each is uploaded as soon as it is chosen.
 * @param {HTMLElement} list
 * @param {HTMLElement} adder Takes the focus from a picture that is removed.
 * @param {(problem?: string) => void} onChange
 */
export function attachments(list, adder, onChange) {
  /** @type {Set<{upload: Promise<{id: string}>, alt: HTMLTextAreaElement, remove: () => void}>} */
  const chosen = new Set();

  /** @param {File} file */
  function attach(file) {
    const uploading = new AbortController();
    const src = URL.createObjectURL(file);
    const alt = h("textarea", {
      "aria-label": t("feed.picture.alt"),
      placeholder: t("feed.picture.alt"),
      dir: "auto",
    });
    const remover = h(
      "button",
      { type: "button", class: "quiet", "aria-label": t("feed.picture.remove") },
      "×",
    );
    const preview = h("img", { src, alt: file.name });
    const row = h("li", { class: "line tight", "aria-busy": true }, preview, alt, remover);
    const upload = post("/pictures", file, { signal: uploading.signal });
    const picture = { upload, alt, remove };

    function remove() {
      uploading.abort();
      URL.revokeObjectURL(src);
      if (row.contains(document.activeElement)) adder.focus();
      row.remove();
      chosen.delete(picture);
      onChange();
    }

    remover.addEventListener("click", remove);
    upload.then(
      () => row.removeAttribute("aria-busy"),
      (error) => {
        if (isCancelled(error)) return;
        remove();
        onChange(`${file.name}: ${errorText(error)}`);
      },
    );
    chosen.add(picture);
    list.append(row);
  }

  /** @param {File[]} files */
  function add(files) {
    const room = MOST_PICTURES - chosen.size;
    files.slice(0, room).forEach(attach);
    onChange(files.length > room ? t("error.too_many_pictures") : undefined);
  }

  /** Waits for the uploads. `clear` takes away these, and none that were chosen since. */
  async function take() {
    const taken = [...chosen];
    const uploads = await Promise.all(taken.map(({ upload }) => upload));
    return {
      pictures: uploads.map(({ id }, i) => ({ id, alt: taken[i].alt.value.trim() })),
      clear() {
        for (const picture of taken) picture.remove();
      },
    };
  }

  return { add, take, count: () => chosen.size };
}
