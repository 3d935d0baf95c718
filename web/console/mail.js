/** The site's mail: whether it goes, what could not be sent, and a test. */
import { fill, h } from "../core/dom.js";
import { pathOf } from "../core/duty.js";
import { COLLECTIONS } from "../core/events.js";
import { language, t } from "../core/i18n.js";
import { time } from "../core/time.js";
import { del, get, post } from "../sdk/api.js";
import { button } from "../ui/action.js";
import { field, form } from "../ui/form.js";
import { withCode } from "../ui/inline-text.js";
import { toast } from "../ui/notify.js";
import { pagedView } from "../ui/paged.js";
import { badge, callout, muted, panel, stack } from "../ui/parts.js";
import { watchOutbox } from "./outbox.js";
import { section } from "./parts.js";
import { table } from "./table.js";

/** @param {Page} page */
export default async function mail({ root, query, signal, setTitle }) {
  setTitle(t("console.mail"));
  const title = h("h1", null, t("console.mail"));
  const filter = { event: query.get("event") };
  if (!(await get("/mail", { query: { per_page: 1 }, signal })).enabled) {
    return fill(root, title, callout("info", withCode(t("mail.off"))));
  }

  /** @param {object} paging @param {AbortSignal} signal @returns {Promise<Api.MailStatus>} */
  const read = (paging, signal) => get("/mail", { query: { ...filter, ...paging }, signal });
  /** @param {AbortSignal} signal */
  async function retry(signal) {
    const { queued } = await post("/mail/retry", undefined, { query: filter, signal });
    toast(t("mail.queued", { count: queued }));
    status.refresh();
  }
  /** @param {AbortSignal} signal @returns {Promise<void>} */
  const dismiss = (signal) => del("/mail/unsent", { query: filter, signal }).then(status.refresh);
  /** @param {Api.MailStatus} answer */
  const draw = (answer) =>
    stack(
      summary(answer),
      answer.total > 0 && [
        unsentTable(answer.unsent),
        h(
          "p",
          { class: "row" },
          button(t("mail.retry"), retry, { class: "primary" }),
          button(t("mail.dismiss"), dismiss),
        ),
      ],
    );

  const status = pagedView({ read, draw, perPage: 20 }, signal);
  watchOutbox(status.refresh, signal);
  const refresh = button(t("outbox.refresh"), () => status.show(), { class: "small" });

  const scope =
    filter.event &&
    h(
      "p",
      null,
      eventLink(filter.event),
      " · ",
      h("a", { href: "/console/mail" }, t("mail.showAll")),
    );
  fill(root, title, section(t("outbox.deliveries"), refresh, scope, status), test(status.refresh));
  await status.ready;
}

/** @param {Api.MailStatus} status */
function summary({ outage, waiting, total }) {
  const verdict = total ? t("mail.warning", { count: total }) : t("mail.well");
  return [
    outage
      ? failure(t("mail.cause.server_down"), outage.error)
      : callout(total ? "warn" : "good", verdict),
    muted(t("mail.waiting", { count: waiting })),
  ];
}

/** @param {string} advice @param {string} error The mail server's own words. */
const failure = (advice, error) =>
  h(
    "div",
    { class: "callout bad stack" },
    h("p", null, withCode(advice)),
    h("p", null, h("code", null, error)),
  );

/** @param {string} name Such as "rush:3". */
function eventLink(name) {
  const [kind, id] = name.split(":");
  const href = `/console${pathOf(name)}`;
  return kind in COLLECTIONS && h("a", { href }, t(`kind.${kind}`), ` #${id}`);
}

/** @param {Api.UnsentMail[]} mails */
const unsentTable = (mails) =>
  table(
    t("mail.unsent"),
    [
      {
        label: t("mail.to"),
        cell: ({ name, email }) => [name, email].filter(Boolean).join(" · ") || "—",
      },
      {
        label: t("mail.about"),
        cell: ({ kind, event }) => h("span", null, t(`mail.kind.${kind}`), " ", eventLink(event)),
      },
      {
        label: t("outbox.error"),
        cell: ({ error }) => h("code", { class: "console-error" }, error),
        wide: true,
      },
      { label: t("plot.time"), cell: ({ failed_at }) => time(failed_at) },
      {
        label: t("console.state"),
        cell: ({ given_up }) =>
          given_up ? badge("bad", t("mail.givenUp")) : badge("warn", t("mail.retrying")),
      },
    ],
    mails,
  );

/** @param {() => void} onTested */
function test(onTested) {
  const result = h("div", { role: "status" });
  /** @param {Values} values @param {AbortSignal} signal */
  async function onSubmit({ email }, signal) {
    fill(result);
    const answer = await post("/mail/test", { email, language }, { signal, slow: true });
    fill(
      result,
      answer.sent
        ? callout("good", t("mail.test.sent", { email }))
        : failure(t(`mail.cause.${answer.cause}`), answer.error),
    );
    onTested();
  }
  const to = field({ name: "email", type: "email", label: t("email.address"), required: true });
  const body = form({ submit: t("mail.test.send"), onSubmit }, to);
  return panel(t("mail.test"), t("mail.test.advice"), body, result);
}
