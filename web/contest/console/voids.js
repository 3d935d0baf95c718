/** Voiding ballots, and taking it back. */

import { table } from "../../console/table.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { time } from "../../core/time.js";
import { del, post } from "../../sdk/api.js";
import { button } from "../../ui/action.js";
import { confirmDialog } from "../../ui/dialog.js";
import { badge, callout, hint, muted } from "../../ui/parts.js";
import { voidReasonField } from "./parts.js";
import { inWords } from "./selection.js";

/** @import { LiveContest } from "../live-contest.js" */

/** Shows what voiding would do, and resolves with whether it was done.
 * @param {LiveContest} live @param {Api.BallotSelection} selection */
export async function voidBallots(live, selection) {
  const path = `${live.path}/voids`;
  const [{ matched, counted, last_id }, [words]] = await Promise.all([
    post(path, selection, { query: { dry_run: true }, signal: live.signal, slow: true }),
    inWords(live, [selection]),
  ]);
  if (!matched) throw { code: "no_ballots_match" };
  return confirmDialog(
    {
      title: t("contest.void.ask", { count: matched }),
      text: t("contest.void.advice"),
      submit: t("contest.void.do", { count: matched }),
      danger: true,
      // Ballots that arrive while the reason is being typed were not in the preview.
      onSubmit: ({ reason }, signal) =>
        post(path, { ...selection, last_id, reason }, { signal, slow: true }),
      done: t("contest.void.done", { count: matched }),
    },
    h("p", null, words),
    callout("warn", t("contest.void.effect", { count: counted })),
    voidReasonField(live.contest),
  );
}

/** @param {LiveContest} live @param {AbortSignal} signal */
export async function readVoids(live, signal) {
  /** @type {Api.VoidList} */
  const { voids } = await live.get("/voids", {}, signal);
  const selections = voids.map(({ selection }) => selection);
  const words = await inWords(live, selections, signal);
  return voids.map((entry, i) => ({ ...entry, words: words[i] }));
}

/** @param {LiveContest} live @param {(Api.Void & {words: string})[]} voids @param {() => unknown} onUndone */
export function voidList(live, voids, onUndone) {
  if (!voids.length) return muted(t("contest.voids.none"));

  /** @param {Api.Void} entry */
  async function undo({ id, matched }) {
    const undone = await confirmDialog({
      title: t("contest.undo.ask", { count: matched }),
      text: t("contest.undo.advice"),
      submit: t("contest.undo"),
      onSubmit: (_, signal) => del(`${live.path}/voids/${id}`, { signal, slow: true }),
    });
    if (undone) await onUndone();
  }
  return table(
    t("contest.voids"),
    [
      {
        label: t("contest.reason"),
        wide: true,
        cell: ({ reason, words }) => [h("b", null, reason), hint(words)],
      },
      { label: t("contest.ballots"), cell: ({ matched }) => matched, numeric: true },
      {
        label: t("event.audit.actor"),
        cell: ({ actor, at }) => [h("p", null, actor), time(at, live.contest.time_zone)],
      },
      {
        label: t("event.actions"),
        cell: (entry) =>
          entry.undone_at || entry.reset
            ? badge("", t(entry.reset ? "contest.reset.badge" : "contest.undone"))
            : button(t("contest.undo"), () => undo(entry), { class: "small" }),
      },
    ],
    voids,
  );
}
