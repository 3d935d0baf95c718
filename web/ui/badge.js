import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

const TONES = { draft: "draft", scheduled: "info", open: "good pulse", paused: "warn", closed: "" };

/** The state of a contest or a rush. @param {Api.RushState} state */
export const stateBadge = (state) =>
  h("span", { class: `badge ${TONES[state]}` }, t(`state.${state}`));
