/** A selection of ballots: in the address, in words, and as a form. */
import { instantField } from "../../console/schedule.js";
import { t } from "../../core/i18n.js";
import { formatTime } from "../../core/time.js";
import { formDialog } from "../../ui/dialog.js";
import { field } from "../../ui/form.js";
import { stack } from "../../ui/parts.js";

/** @import { LiveContest } from "../live-contest.js" */

/** @typedef {Pick<Api.BallotSelection, keyof typeof NO_FILTER>} Filter */

const MINUTE_MS = 60_000;
const SHOWN_HASH_LENGTH = 8;

/** Every part, as `setQuery` needs to clear them. */
export const NO_FILTER = { candidate_id: "", address: "", voter: "", from: "", to: "" };

/** @param {Record<string, unknown>} parts @returns {Filter} Without what is empty. */
function filterOf(parts) {
  const given = Object.keys(NO_FILTER).filter((name) => parts[name]);
  return Object.fromEntries(
    given.map((name) => [name, name === "candidate_id" ? Number(parts[name]) : parts[name]]),
  );
}

/** @param {URLSearchParams} query */
export function filterIn(query) {
  const parts = Object.fromEntries(query);
  for (const name of ["from", "to"]) if (Number.isNaN(Date.parse(parts[name]))) delete parts[name];
  return filterOf(parts);
}

/** @param {string} minute */
export const duringMinute = (minute) => ({
  from: minute,
  to: new Date(Date.parse(minute) + MINUTE_MS).toISOString(),
});

/** Enough of a hash or of a guest's id to tell it from others. @param {string} text */
export const shortened = (text) =>
  /^(guest:.*|[\da-f]{16})$/.test(text)
    ? text.slice(0, text.indexOf(":") + 1 + SHOWN_HASH_LENGTH)
    : text;

/**
 * Puts each selection in words.
 * @param {LiveContest} live @param {Api.BallotSelection[]} selections @param {AbortSignal} [signal]
 */
export async function inWords(live, selections, signal) {
  const ids = new Set(selections.flatMap(({ candidate_id }) => candidate_id || []));
  const candidates = await live.candidates([...ids], signal);
  /** @param {string} instant */
  const when = (instant) => formatTime(instant, live.contest.time_zone, { second: "2-digit" });
  return selections.map(({ candidate_id, address, voter, from, to, ids, guests_only }) => {
    const name = candidates.find(({ id }) => id === candidate_id)?.name ?? String(candidate_id);
    const parts = [
      candidate_id && t("contest.selection.candidate", { name }),
      address && t("contest.selection.address", { address: shortened(address) }),
      voter && t("contest.selection.voter", { voter: shortened(voter) }),
      from && t("contest.selection.from", { time: when(from) }),
      to && t("contest.selection.to", { time: when(to) }),
      ids?.length && t("contest.selection.ids", { ids: ids.join(", ") }),
      guests_only && t("contest.selection.guests"),
    ];
    return parts.filter(Boolean).join(" · ");
  });
}

/**
 * Lets the operator change a filter, and resolves with the new one unless they cancel.
 * @param {LiveContest} live @param {Filter} filter
 */
export async function editFilter(live, filter) {
  const zone = live.contest.time_zone;
  const [candidate] = await live.candidates(filter.candidate_id ? [filter.candidate_id] : []);
  const [from, to] = /** @type {const} */ (["from", "to"]).map((name) =>
    instantField({ name, label: t(`contest.filter.${name}`), value: filter[name] }, zone),
  );
  /** @type {Filter | undefined} */
  let edited;
  await formDialog(
    {
      title: t("contest.filter"),
      text: t("contest.filter.advice", { zone }),
      submit: t("contest.filter.apply"),
      onSubmit: async ({ number, address, voter }, signal) => {
        const times = { from: from.read(), to: to.read() };
        const candidate_id = number && (await idOfNumber(live, number, signal));
        const asked = filterOf({
          candidate_id,
          address: address.trim(),
          voter: voter.trim(),
          ...times,
        });
        // A label that fits several is refused here, where it can be corrected.
        await live.get("/ballots", { ...asked, per_page: 1 }, signal);
        edited = asked;
      },
    },
    field({
      name: "number",
      label: t("contest.filter.number"),
      inputmode: "numeric",
      value: candidate?.number,
    }),
    stack(from, to),
    field({
      name: "address",
      label: t("contest.column.address"),
      hint: t("contest.filter.whole"),
      value: filter.address,
    }),
    field({
      name: "voter",
      label: t("contest.column.voter"),
      hint: t("contest.filter.voter"),
      value: filter.voter,
    }),
  );
  return edited;
}

/** @param {LiveContest} live @param {string} typed Such as "No. 12". @param {AbortSignal} signal */
async function idOfNumber(live, typed, signal) {
  const number = Number(typed.normalize("NFKC").match(/^[^\d-]*(\d+)\D*$/)?.[1]);
  /** @type {Api.CandidateList} */
  const { candidates } = await live.get(
    "/candidates",
    { q: `#${number}`, all: true, per_page: 1000 },
    signal,
  );
  const found = candidates.find((candidate) => candidate.number === number);
  if (!found) throw { code: "unknown_number", field: "number" };
  return found.id;
}
