/** The public page that explains a draw, repeats it in the browser, and finds a ticket. */
import { fill, h, setText } from "../../core/dom.js";
import { errorText, t } from "../../core/i18n.js";
import { setQuery } from "../../core/router.js";
import { publicUrl } from "../../core/session.js";
import { formatTime, time } from "../../core/time.js";
import { sha256 } from "../../sdk/sha256.js";
import { downloadLink } from "../../ui/download.js";
import { field, form } from "../../ui/form.js";
import { withLinks } from "../../ui/inline-text.js";
import { badge, callout, panel, stack } from "../../ui/parts.js";
import { view } from "../../ui/view.js";
import { followBoard } from "../board.js";
import { notedCommitment } from "../lottery/noted.js";
import { phaseOf } from "../lottery/phase.js";
import { recompute, seedOf } from "./recompute.js";
import { readDraw, refreshByPhase } from "./record.js";

/** @import { Draw } from "./record.js" */

// Longer lists of tickets are left to the sheet.
const MOST_LISTED = 30;

/** @param {string} label @param {string | null} text */
const value = (label, text) =>
  text && h("p", { class: "rush-value" }, h("small", null, label), h("code", null, text));

/** @param {Page} page */
export default async function check({ root, params, query, signal, setTitle }) {
  const board = await followBoard(params.id, signal);
  const { rush, path } = board;
  const [region, found] = [h("div"), h("div", { class: "stack", role: "status" })];
  const phase = h("strong");
  const number = field({
    name: "ticket",
    label: t("rush.draw.number"),
    value: query.get("ticket"),
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
  });
  const search = form({ submit: t("rush.draw.find"), onSubmit }, number);
  const [verdict, rest] = [h("div"), stack()];
  const whole = stack(verdict, panel(t("rush.draw.yours"), null, search, found), rest);
  /** @type {Draw} */
  let draw;

  function onSubmit() {
    setQuery({ ticket: number.control.value });
    // Tickets are still being taken, so this one may be newer than the list.
    return draw.record.secret === null ? source.reload() : find();
  }

  function find() {
    const typed = number.control.value.normalize("NFKC").replace(/\D/g, "");
    fill(found, number.control.value && describeTicket(draw, Number(typed)));
  }

  /** @param {AbortSignal} signal */
  async function read(signal) {
    const latest = await readDraw(path, signal);
    return { latest, holds: await recompute(latest.record, latest.rows) };
  }

  /** @param {Awaited<ReturnType<typeof read>>} answer */
  function show({ latest, holds }) {
    draw = latest;
    const noted = notedCommitment(rush);
    const kept = noted ? { noted: noted === draw.record.commitment } : {};
    fill(verdict, verdictCard({ ...kept, ...holds }, draw));
    fill(rest, explanation(draw, rush), history(draw, rush), ownCheck(path));
    find();
    return whole;
  }

  const source = view(region, read, show, signal);
  refreshByPhase(board, source);
  board.onChange(() => setText(phase, rush.lottery ? t(`rush.draw.phase.${phaseOf(rush)}`) : ""));
  setTitle(`${t("rush.draw.title")} · ${rush.title}`);
  root.classList.add("narrow", "rush-check");
  fill(
    root,
    h("h1", null, t("rush.draw.title")),
    h("p", { class: "row spread" }, h("a", { href: path }, rush.title), phase),
    region,
  );
}

/** @param {Record<string, boolean | undefined>} holds @param {Draw} draw */
function verdictCard(holds, { record, rows }) {
  const results = Object.values(holds);
  const outcome = results.includes(false) ? "bad" : results.includes(undefined) ? "info" : "good";
  const checks = Object.entries(holds).map(([name, isRight]) => {
    const result = isRight === undefined ? "info" : isRight ? "good" : "bad";
    return h(
      "li",
      null,
      badge(result, t(`rush.draw.result.${result}`)),
      t(`rush.draw.check.${name}`),
    );
  });
  /** @param {string} status */
  const having = (status) => rows.filter((row) => row.status === status).map((row) => row.ticket);
  /** @param {string} name @param {number[]} tickets */
  function warning(name, tickets) {
    const listed = tickets.slice(0, MOST_LISTED).join(", ") + (tickets[MOST_LISTED] ? "…" : "");
    const text = t(`rush.draw.warn.${name}`, { count: tickets.length, tickets: listed });
    return tickets.length > 0 && callout("warn", text);
  }
  return panel(
    t("rush.draw.checks"),
    null,
    callout(outcome, t(`rush.draw.verdict.${outcome}`)),
    h("ul", { class: "stack tight rush-checks" }, checks),
    record.log.some(({ type }) => type === "restored") &&
      callout("warn", t("rush.draw.warn.restored")),
    warning("passed", having("passed_over")),
    warning("late", having("passed_over_late")),
    warning("cancelled", record.cancelled),
  );
}

/** @param {Draw} draw @param {number} ticket */
function describeTicket({ record, rows, plates }, ticket) {
  const row = rows.find((row) => row.ticket === ticket);
  if (!row) return callout("warn", t("rush.draw.unknown"));
  const { place, status, choices, plate } = row;
  const values = { ticket: String(ticket), place, count: rows.length };
  /** @param {number} id */
  function fate(id) {
    const winner = rows.find((other) => other.plate === id);
    if (!winner || !place || winner.place > place) return "";
    return winner === row
      ? t("rush.draw.choice.won")
      : t("rush.draw.choice.lost", { ticket: String(winner.ticket), place: winner.place });
  }
  const ranked = choices.map((id) =>
    h("li", null, h("b", { translate: "no" }, plates.get(id)?.plate), " ", fate(id)),
  );
  return [
    callout(
      "info",
      place ? t("rush.draw.place", values) : t("rush.draw.listed", values),
      " ",
      t(`rush.draw.status.${status}`, { plate: plates.get(plate)?.plate ?? "" }),
    ),
    ranked.length > 0 && h("ol", null, ranked),
    place ? value(t("rush.draw.hash"), sha256(`${seedOf(record)}:${ticket}`)) : null,
  ];
}

/** @param {Draw} draw @param {Api.Rush} rush */
function explanation({ record }, { opens_at, time_zone }) {
  const { commitment, secret, beacon, beacon_source, beacon_url, order, tickets } = record;
  const opening = formatTime(opens_at ?? 0, time_zone);
  /** @param {string} text @param {Child[]} values */
  const step = (text, ...values) => h("li", null, h("p", null, text), ...values);
  const source = h("p", { dir: "auto" }, withLinks(beacon_url ?? beacon_source));
  return panel(
    t("rush.draw.how"),
    null,
    h(
      "ol",
      { class: "rush-steps" },
      step(t("rush.draw.step.commit"), value(t("rush.draw.commitment"), commitment)),
      step(t("rush.draw.step.tickets", { count: tickets.length })),
      step(t("rush.draw.step.freeze", { time: opening }), value(t("rush.draw.secret"), secret)),
      beacon_source
        ? step(t("rush.draw.step.beacon"), source, value(t("rush.draw.beacon"), beacon))
        : step(t("rush.draw.step.noBeacon")),
      step(t("rush.draw.step.order"), value(t("rush.draw.seed"), order && seedOf(record))),
      step(t("rush.draw.step.deal")),
    ),
  );
}

/** @param {Draw} draw @param {Api.Rush} rush */
function history({ record }, { time_zone }) {
  const lines = record.log.map(({ at, type, detail = "" }) =>
    h(
      "li",
      null,
      h("small", { class: "muted" }, time(at, time_zone, { second: "2-digit" })),
      errorText({ code: type, field: detail, message: type, values: { detail } }, "rush.draw.log"),
    ),
  );
  return panel(t("rush.draw.log"), null, h("ul", { class: "stack tight rush-log" }, lines));
}

/** @param {string} path */
const ownCheck = (path) =>
  panel(
    t("rush.draw.own"),
    null,
    h("p", null, t("rush.draw.own.advice")),
    h("p", { class: "rush-value" }, h("code", null, `hubbub verify ${publicUrl(path)}`)),
    h("p", null, downloadLink(t("rush.draw.download"), `${path}/lottery.csv`)),
  );
