/** Publish, pause, resume and close. */
import { pointToLink } from "../../console/published.js";
import { get, post } from "../../core/api.js";
import { now } from "../../core/clock.js";
import { h, setText } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { formatTime } from "../../core/time.js";
import { button } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";
import { totalOf } from "../board.js";

/** @typedef {import("./office.js").Office} Office */

/** What the first button does in each state. */
const NEXT = {
  draft: "publish",
  scheduled: "pause",
  open: "pause",
  paused: "resume",
  closed: "reopen",
};

/** @param {Office} office */
export function steering(office) {
  const { rush, path } = office;
  let [state, since] = [rush.state, now()];

  /** @param {AbortSignal} signal */
  function steer(signal) {
    const next = NEXT[rush.state];
    if (next === "publish" || next === "reopen") return askToOpen(office);
    return post(`${path}/${next === "pause" ? "pause" : "open"}`, undefined, { signal });
  }
  // Once the state has moved, Pause means a new pause, even if the last was never answered.
  const main = button(null, steer, null, { about: () => since });
  const askToClose = () =>
    confirmDialog({
      title: t("rush.steer.close.ask"),
      text: t("rush.steer.close.text"),
      submit: t("rush.steer.close"),
      danger: true,
      onSubmit: (_, signal) => post(`${path}/close`, undefined, { signal }),
    });
  // The button that closes is then hidden, so it hands the focus on.
  const close = button(t("rush.steer.close"), async () => (await askToClose()) && main.focus(), {
    class: "danger",
  });
  office.onChange(() => {
    if (state !== rush.state) [state, since] = [rush.state, now()];
    setText(main, t(`rush.steer.${NEXT[rush.state]}`));
    main.classList.toggle("primary", rush.state === "paused");
    close.hidden = rush.state === "draft" || rush.state === "closed";
  });
  return h("div", { class: "row" }, main, close);
}

/** Says what opening will do, and what seems to be missing. @param {Office} office */
export async function askToOpen({ path, home, signal }) {
  /** @type {import("./office.js").Rush} */
  const rush = await get(path, { signal });
  const { opens_at, time_zone, counts } = rush;
  const lacksPeople = rush.entry === "roster" && !(await get(`${path}/roster`, { signal })).total;
  const lines = [
    opens_at && Date.parse(opens_at) > now()
      ? t("rush.steer.opensLater", { time: formatTime(opens_at, time_zone) })
      : t("rush.steer.opensNow"),
    !totalOf(counts) && !rush.next_release_at && t("rush.steer.noPlates"),
    lacksPeople && t("rush.steer.noPeople"),
  ];
  const action = rush.state === "draft" ? "publish" : "reopen";
  const agreed = await confirmDialog({
    title: t(`rush.steer.${action}.ask`),
    text: lines.filter(Boolean).join(" "),
    submit: t(`rush.steer.${action}`),
    onSubmit: (_, signal) => post(`${path}/open`, undefined, { signal }),
  });
  if (agreed && action === "publish") pointToLink(home);
}
