import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @typedef {import("../sdk/schema.js").RushState} State */

const TONES = { draft: "draft", scheduled: "info", open: "good pulse", paused: "warn", closed: "" };

/** The state of a contest or a rush. @param {State} state */
export const stateBadge = (state) =>
  h("span", { class: `badge ${TONES[state]}` }, t(`state.${state}`));
