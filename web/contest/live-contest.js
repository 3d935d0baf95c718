/** A contest and its counts, kept up to date. Every view draws from one of these. */

import { watch } from "../core/connection.js";
import { hasDuty } from "../core/duty.js";
import { notifier } from "../core/notifier.js";
import { readEvent } from "../core/published.js";
import { setEventColor } from "../core/site.js";
import { get } from "../sdk/api.js";
import { toastError } from "../ui/notify.js";

/** @import { Tallies } from "./standings.js" */

const SNAPSHOT_PATIENCE_MS = 1000;

/** @param {Page} page */
export async function loadContest({ params, query, signal }) {
  const live = new LiveContest(await readEvent(`/contests/${params.id}`, signal), signal);
  const asked = query.get("category");
  const { categories } = live;
  live.showCategory(
    (categories.find(({ id }) => String(id) === asked) ?? categories.find((c) => c.name === asked))
      ?.id,
  );
  return live;
}

export class LiveContest {
  /** Every qualified candidate's count, unless they are hidden or yet to come.
   * @type {Tallies | undefined} */
  tallies;
  /** Counts that were asked for ahead of the first snapshot.
   * @type {Tallies | undefined} */
  #fetched = new Map();
  /** The ids in each category, which come with the tallies. @type {Record<string, number[]>} */
  #members = {};
  /** @type {number | undefined} */
  #shownCategory;
  /** How many ballots are provisional; 0 while that is hidden. */
  provisional = 0;
  /** How many submissions wait, for an operator. */
  waiting = 0;
  /** Its published finals, newest first. @type {{id: number, title: string}[]} */
  #finals = [];
  #asOperator = false;
  #changes;
  #edits;

  /** @param {Api.Contest} contest @param {AbortSignal} signal */
  constructor(contest, signal) {
    this.contest = contest;
    this.signal = signal;
    /** Its public page, and its place in the API. */
    this.path = `/contests/${contest.id}`;
    this.#changes = notifier(signal);
    this.#edits = notifier(signal);
    /** Calls now, and after every change. */
    this.onChange = this.#changes.follow;
    /** Calls when an operator has changed settings, candidates, codes, voids or address rules. */
    this.onEdit = this.#edits.on;
  }

  /** Starts the updates. By default they are the public's, whoever is logged in.
   * @param {{asOperator?: boolean}} [options] */
  follow({ asOperator = false } = {}) {
    this.#asOperator = asOperator && hasDuty("read", this.path);
    const topic = `contest:${this.contest.id}${this.#asOperator ? "/results" : ""}`;
    watch(topic, (frame) => this.#advance(frame), this.signal);
    if (asOperator) this.#followSubmissions();
  }

  #followSubmissions() {
    /** @param {Frame} frame */
    const count = ({ snapshot }) => {
      this.waiting = snapshot?.waiting ?? this.waiting;
      this.#changes.tell();
    };
    watch(`contest:${this.contest.id}/submissions`, count, this.signal);
  }

  /** The contest, by the name that the console has for every kind. */
  get event() {
    return this.contest;
  }

  /** Whether this page may not show counts. */
  get hidden() {
    return this.contest.results === "hidden" && !this.#asOperator;
  }

  /** Where the vote goes on once this one has closed, in the category that is shown. */
  get finals() {
    if (this.contest.state !== "closed") return [];
    const query = this.category ? `?category=${this.category.id}` : "";
    return this.#finals.map(({ id, title }) => ({ title, href: `/contests/${id}${query}` }));
  }

  get categories() {
    return this.contest.categories ?? [];
  }

  /** The one that the page shows, if the contest has any.
   * @returns {Api.Category | undefined} */
  get category() {
    return this.categories.find(({ id }) => id === this.#shownCategory) ?? this.categories[0];
  }

  /** @param {number | undefined} id */
  showCategory(id) {
    this.#shownCategory = id;
    this.#changes.tell();
  }

  /** The counts of those who compete with each other. @param {number} [category] */
  talliesIn(category = this.category?.id) {
    const { tallies } = this;
    if (!tallies || !this.categories.length) return tallies;
    const ids = this.#members[String(category)] ?? [];
    return new Map(ids.map((id) => [id, tallies.get(id) ?? 0]));
  }

  /** Takes an operator's own change without waiting for its frame. @param {Api.Contest} contest */
  accept(contest) {
    if (contest.version < this.contest.version) return;
    this.#replace({ ...contest, total: this.contest.total });
    this.#changes.tell();
  }

  /** @param {number} id */
  votesOf(id) {
    return (this.tallies ?? this.#fetched)?.get(id);
  }

  /** Fills in the counts on screen if the connection is slow to be made.
   * @param {number[]} ids */
  async fetchCounts(ids) {
    await new Promise((resolve) => setTimeout(resolve, SNAPSHOT_PATIENCE_MS));
    if (!this.#fetched || !ids.length || this.hidden || this.signal.aborted) return;
    // If this fails, the snapshot brings them.
    const { votes = [] } = await this.get("/tallies", { ids: ids.join() }).catch(() => ({}));
    for (const [i, count] of votes.entries()) this.#fetched?.set(ids[i], count);
    this.#changes.tell();
  }

  /** Those that exist, disqualified or not.
   * @param {number[]} ids @param {AbortSignal} [signal] @returns {Promise<Api.Candidate[]>} */
  async candidates(ids, signal) {
    if (!ids.length) return [];
    return (await this.get("/candidates", { ids: ids.join() }, signal)).candidates;
  }

  /** @param {string} path Under the contest's. @param {import("../sdk/api.js").Query} [query] */
  get(path, query, signal = this.signal) {
    return get(this.path + path, { query, signal });
  }

  /** Reads what goes through every ballot, and so may take minutes. @param {string} path */
  getSlowly(path, signal = this.signal) {
    return get(this.path + path, { signal, slow: true });
  }

  /** @param {Frame} frame */
  #advance({ snapshot, events = [], error }) {
    if (error) return toastError(error);
    if (snapshot) {
      const { contest, state, total, tallies, members = {} } = snapshot;
      this.#members = members;
      this.#finals = snapshot.finals ?? [];
      this.#fetched = undefined;
      this.provisional = snapshot.provisional ?? 0;
      this.tallies = tallies && new Map();
      this.#count(tallies);
      this.#replace({ ...contest, state, total });
    }
    for (const { type, state, total, tallies, provisional } of events) {
      if (type === "provisional.changed") this.provisional = provisional;
      if (type === "state.changed") this.contest.state = state;
      if (type !== "tallies.changed") continue;
      this.contest.total = total;
      this.#count(tallies);
    }
    this.#changes.tell();
  }

  /** @param {Record<string, number>} [tallies] */
  #count(tallies = {}) {
    for (const [id, votes] of Object.entries(tallies)) this.tallies?.set(Number(id), votes);
  }

  /** @param {Api.Contest} contest */
  #replace(contest) {
    // An approved entrant changes nothing that a voter has read, so the crowd reads nothing again.
    const edits = (/** @type {Api.Contest} */ { version, additions }) =>
      version - (this.#asOperator ? 0 : additions);
    const edited = edits(contest) !== edits(this.contest);
    this.contest = contest;
    setEventColor(this.path, contest.color);
    if (edited) this.#edits.tell();
  }
}
