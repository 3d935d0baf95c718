import { h } from "../core/dom.js";

// Steps of the golden angle keep the colours of neighbours far apart.
const HUE_STEP = 137.5;

/** @typedef {Pick<Api.Candidate, "name" | "number" | "photo_url">} Subject */

/** @param {Subject} candidate */
export function initialsOf({ name, number }) {
  const letters = (name.match(/[\p{L}\p{N}][^\s]*/gu) ?? []).map(([first]) => first);
  const initials = letters.slice(0, 1).concat(letters.slice(1).slice(-1)).join("");
  return initials.toUpperCase() || String(number);
}

/**
 * A candidate's photo, over initials that show while it loads, if it fails, or if there is none.
 * @param {Subject} candidate
 */
export function portrait(candidate) {
  const element = h("span", {
    class: "contest-portrait",
    "aria-hidden": true,
    "data-initials": initialsOf(candidate),
    style: { "--hue": (120 + candidate.number * HUE_STEP) % 360 },
  });
  if (!candidate.photo_url) return element;
  element.append(
    h("img", {
      alt: "",
      loading: "lazy",
      referrerpolicy: "no-referrer",
      onerror: () => element.replaceChildren(),
      src: candidate.photo_url,
    }),
  );
  return element;
}
