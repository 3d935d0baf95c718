/** Where this browser keeps its ballot code: one for a heat and all its finals, the last given. */
import { ifStorageWorks } from "../core/storage.js";
import { get } from "../sdk/api.js";

/** For browsers that deny storage. @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key @param {string} value */
function write(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    unstored.set(key, value);
  }
}

/** @param {string} key */
const read = (key) => unstored.get(key) ?? ifStorageWorks(() => localStorage.getItem(key)) ?? "";

/**
 * @param {Api.Contest} contest
 * @param {AbortSignal} signal
 * @returns {Promise<number>} The id of the contest that it all began with.
 */
async function firstHeat({ id, final_of }, signal) {
  if (!final_of) return id;
  try {
    return await firstHeat(await get(`/contests/${final_of}`, { signal }), signal);
  } catch (error) {
    if (Object(error).status === 404) return final_of; // a draft
    throw error;
  }
}

/** @param {import("./live-contest.js").LiveContest} live */
export async function codeStore({ contest, signal }) {
  const given = `ballot-code:${await firstHeat(contest, signal)}`;
  // A final may have codes of its own. Asking again on each page would count as guessing.
  const refused = `ballot-code-refused:${contest.id}`;
  return {
    /** Empty if there is none, or it is no good in this contest. */
    current: () => (read(given) === read(refused) ? "" : read(given)),
    /** @param {string} code */
    give(code) {
      write(given, code);
      write(refused, "");
    },
    /** @param {string} code */
    refuse: (code) => write(refused, code),
  };
}
