/** Starts a final from the top candidates, after showing who they would be. */

import { h } from "../../core/dom.js";
import { errorText, t } from "../../core/i18n.js";
import { resource } from "../../core/resource.js";
import { navigate } from "../../core/router.js";
import { get, post } from "../../sdk/api.js";
import { isTemporary } from "../../sdk/errors.js";
import { formDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { callout } from "../../ui/parts.js";
import { needsCode } from "../../ui/sign-in.js";
import { view } from "../../ui/view.js";
import { describeUndecided } from "../undecided.js";

const USUAL_FINALISTS = 8;
const USUAL_IN_CATEGORY = 3;
const MOST_FINALISTS = 1000;

/** @param {import("../live-contest.js").LiveContest} live */
export async function startFinal({ path, contest, signal }) {
  const top = field({
    name: "top",
    label: contest.categories ? t("contest.final.top.each") : t("contest.final.top"),
    type: "number",
    value: Math.min(contest.categories ? USUAL_IN_CATEGORY : USUAL_FINALISTS, contest.candidates),
    min: 1,
    max: MOST_FINALISTS,
    required: true,
    oninput: () => preview.reload(),
  });
  const ties = field({
    name: "ties",
    label: t("contest.final.ties"),
    options: ["include", "exclude"].map((value) => [value, t(`contest.final.ties.${value}`)]),
    onchange: () => preview.reload(),
  });
  const lineUp = h("div", { class: "stack", "aria-live": "polite" });

  /** @param {AbortSignal} signal @returns {Promise<Parameters<typeof describe>[0]>} */
  async function readLineUp(signal) {
    if (!top.control.validity.valid) return null;
    const cut = { top: Number(top.control.value), ties: ties.control.value };
    return post(`${path}/finals`, cut, { query: { dry_run: true }, signal }).catch((error) => {
      if (isTemporary(error)) throw error;
      return errorText(error);
    });
  }

  const asking = new AbortController();
  const preview = view(lineUp, readLineUp, describe, asking.signal);
  let id = 0;
  await formDialog(
    {
      title: t("contest.final"),
      text: contest.state === "closed" ? undefined : t("contest.final.early"),
      submit: t("contest.final.create"),
      onSubmit: async (values, signal) => {
        ({ id } = await post(`${path}/finals`, values, { signal, slow: true }));
      },
    },
    field({
      name: "title",
      label: t("contest.setting.title"),
      value: t("contest.final.title", { title: contest.title }),
      maxlength: 200,
      required: true,
    }),
    top,
    ties,
    needsCode(contest.voters) &&
      field({ name: "keep_codes", label: t(`contest.final.${contest.voters}`), type: "checkbox" }),
    lineUp,
  );
  asking.abort();
  if (id && !signal.aborted) navigate(`/console/contests/${id}`);
}

/** @param {Api.Final | string | null} final
 *   Or why there can be none. */
function describe(final) {
  if (!final) return null;
  if (typeof final === "string") return callout("warn", final);
  const { finalists, tied } = final;
  const names = finalists.map(({ rank, name, category, votes = 0 }) =>
    h(
      "li",
      { value: rank },
      name,
      " ",
      h(
        "span",
        { class: "muted" },
        category && `${category} · `,
        t("contest.votes", { count: votes }),
      ),
    ),
  );
  const label = t("contest.final.count", { count: finalists.length });
  return [
    h("b", null, label),
    final.provisional > 0 &&
      callout(
        "warn",
        `${describeUndecided(final)} `,
        t(`contest.final.undecided.${final.could_change_finalists ? "matter" : "harmless"}`),
      ),
    tied > 0 && callout("warn", t("contest.final.tied", { count: tied })),
    h("ol", { class: "contest-finalists", tabindex: 0, "aria-label": label }, names),
  ];
}

/** Says on a heat's codes or roster that its finals have their own.
 * @param {import("../live-contest.js").LiveContest} live @param {string} list */
export function finalsNote({ contest, signal }, list) {
  const note = h("div", { class: "stack", hidden: true });
  /** @param {Api.Contest} final */
  const line = ({ id, title }) =>
    callout(
      "warn",
      t("contest.final.ownList"),
      " ",
      h("a", { href: `/console/contests/${id}/${list}` }, title),
    );
  resource((signal) => get("/contests", { query: { final_of: contest.id }, signal }), {
    signal,
    onData({ contests }) {
      note.replaceChildren(...contests.map(line));
      note.hidden = !contests.length;
    },
  });
  return note;
}
