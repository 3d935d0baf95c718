/** The site as a whole: who is connected, sign-up, and the check of its stores. */

import { siteLookPanel } from "../../console/look/site.js";
import { pageHeading } from "../../console/parts.js";
import { now } from "../../core/clock.js";
import { watch } from "../../core/connection.js";
import { fill, h, setText } from "../../core/dom.js";
import { errorText, t } from "../../core/i18n.js";
import { resource } from "../../core/resource.js";
import { refreshSession } from "../../core/session.js";
import { time } from "../../core/time.js";
import { get, patch } from "../../sdk/api.js";
import { logFault } from "../../sdk/errors.js";
import { button } from "../../ui/action.js";
import { toast } from "../../ui/notify.js";
import { callout, muted, panel, row } from "../../ui/parts.js";
import { audience } from "./audience.js";
import { websitesPanel } from "./websites.js";

/** @param {Page} page */
export default async function site({ root, signal, setTitle }) {
  setTitle(t("console.site"));
  const { signup_open, version } = await get("/session", { signal });
  fill(
    root,
    pageHeading(
      t("console.site"),
      h("p", { class: "muted small" }, t("account.site.version"), " ", h("code", null, version)),
    ),
    siteLookPanel(signal),
    websitesPanel(signal),
    h(
      "div",
      { class: "grid account-panels" },
      signUpPanel(signup_open, signal),
      checkPanel(signal),
    ),
    audience(signal),
  );
}

/** @param {boolean} isOpen @param {AbortSignal} signal */
function signUpPanel(isOpen, signal) {
  const badge = h("span");
  const meaning = h("p", { class: "muted" });
  const toggle = button("", async (signal) => {
    draw(await patch("/site", { signup_open: !isOpen }, { signal }));
    toast(t("console.saved"));
    await Promise.all([reload(), refreshSession()]);
  });
  const { reload, refresh } = resource((signal) => get("/session", { signal }), {
    signal,
    isRead: true,
    onData: draw,
  });
  watch("accounts", refresh, signal);

  /** @param {{signup_open: boolean}} site */
  function draw({ signup_open }) {
    isOpen = signup_open;
    const state = isOpen ? "open" : "closed";
    badge.className = isOpen ? "badge good" : "badge";
    setText(badge, t(`account.site.${state}`));
    setText(meaning, t(`account.site.${state}.text`));
    setText(toggle, t(`account.site.${state}.change`));
  }
  draw({ signup_open: isOpen });
  return h(
    "section",
    { class: "card stack" },
    row(h("h2", null, t("account.site.signup")), badge),
    meaning,
    h("div", null, toggle),
  );
}

/** @param {AbortSignal} signal */
function checkPanel(signal) {
  const result = h("div", { class: "stack", role: "status" });
  const run = button(t("account.check.run"), async () => {
    fill(result, muted(t("account.check.running")));
    try {
      const report = await get("/site/check", { signal, slow: true });
      fill(result, verdict(report), report.busy.length > 0 && leftOut(report.busy));
    } catch (error) {
      if (signal.aborted) return;
      logFault(error);
      fill(result, callout("bad", errorText(error)));
    }
  });
  return panel(t("account.check"), t("account.check.text"), h("div", null, run), result);
}

/** @param {string[]} busy */
const leftOut = (busy) => callout("warn", t("account.check.busy", { parts: busy.join(", ") }));

/** @param {{found: number, problems: string[], compared: number}} report */
function verdict({ found, problems, compared }) {
  const when = h("p", { class: "small" }, time(now()));
  if (!found) {
    const text = t("account.check.good", { count: compared });
    return h("div", { class: "callout good" }, h("b", null, text), when);
  }
  const items = problems.map((problem) => h("li", { lang: "en" }, problem));
  return h(
    "div",
    { class: "callout bad" },
    h("b", null, t("account.check.bad", { count: found })),
    when,
    h("ul", { class: "small account-problems" }, items),
  );
}
