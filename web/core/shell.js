/** What surrounds every page: header, footer and the state of the live connection. */

import { del } from "../sdk/api.js";
import { button } from "../ui/action.js";
import { logoOf } from "../ui/brand.js";
import { downloadLink } from "../ui/download.js";
import { row } from "../ui/parts.js";
import { untilLoaded } from "../ui/view.js";
import { onStatus } from "./connection.js";
import { fill, h, setText } from "./dom.js";
import { isWithinEvent } from "./events.js";
import { hasSignedLogin, isFramed } from "./frame.js";
import { language, locale, switchLanguage, t } from "./i18n.js";
import { keepingTyped } from "./keep-typed.js";
import { loginUrl, onNavigate, onQuery, reload } from "./router.js";
import { changeSession, hasConsole, onIdentity, session } from "./session.js";
import { isNamed, onSite, site } from "./site.js";
import { switchTheme } from "./theme.js";

/** Returns the language button. @param {HTMLElement} main @returns {HTMLElement} */
export function drawShell(main) {
  const life = new AbortController();
  const { signal } = life;
  const places = h("nav", { class: "site-places", "aria-label": t("nav.site") });
  const account = h("div", { class: "site-account" });
  const ended = h("div", { role: "alert" });
  const brand = h("a", { class: "line tight site-brand", href: "/" });
  const imprint = h("p");
  const update = () => {
    fill(places, placeLinks());
    fill(account, isFramed ? logOutButton() : accountLink());
    fill(ended, session.ended && endedNotice());
  };
  onNavigate(update, signal);
  onQuery(() => session.user || update(), signal);
  onIdentity(update, signal);
  onSite(() => {
    const name = isNamed() ? h("span", { class: "site-name" }, site.name) : site.name;
    fill(brand, logoOf(site) || (!isNamed() && hubbubMark()), name);
    const privacy = site.privacy_url && h("a", { href: site.privacy_url }, t("site.privacy"));
    // That page can erase an account, so it is never framed; and a new tab would be another guest.
    const data = isFramed
      ? downloadLink(t("site.data"), "/me/data", { class: null })
      : h("a", { href: "/account/data" }, t("site.data"));
    fill(imprint, isNamed() ? site.name : t("site.tagline"), " ", privacy, " ", data);
    update();
  }, signal);

  async function translate() {
    await switchLanguage();
    life.abort();
    for (const part of [...above, footer]) part.remove();
    document.documentElement.lang = locale;
    drawShell(main).focus();
    await keepingTyped(main, () => reload().then(() => untilLoaded(main)));
  }

  const skip = h("a", { class: "site-skip", href: "#main" }, t("nav.skip"));
  const [lang, name] = language === "zh" ? ["en", "English"] : ["zh", "中文"];
  const translation = button(name, translate, {
    class: isFramed ? "quiet small" : "site-language",
    lang,
  });
  const items = [skip, brand, places, indicator(signal), translation, account];
  const demo = session.demo && h("p", { class: "site-demo" }, t("site.demo"));
  const bar = h("div", { class: "row site-bar" }, items);
  const above = [h("header", { class: "site-header" }, bar, demo, ended), warning(signal)];
  const theme = button(t("site.theme"), switchTheme, { class: "quiet small" });
  const footer = h("footer", { class: "line spread hint site-footer" }, imprint, theme);
  // A frame has its host's header above it.
  if (isFramed) theme.replaceWith(row(account, translation));
  main.before(...above);
  main.after(footer);
  return translation;
}

const hubbubMark = () =>
  h("img", { src: new URL("mark.svg", import.meta.url), alt: "", width: 30, height: 30 });

function placeLinks() {
  const path = location.pathname;
  /** @param {string} href @param {string} label @param {boolean} isCurrent */
  const link = (href, label, isCurrent) => h("a", { href, "aria-current": isCurrent }, label);
  return [
    link("/", t("nav.now"), path === "/" || isWithinEvent(path)),
    site.feed && link("/feed", t("nav.feed"), /^\/(feed|people|posts)/.test(path)),
    hasConsole() && link("/console", t("nav.console"), path.startsWith("/console")),
  ];
}

function accountLink() {
  const href = session.user ? "/account" : loginUrl();
  return h("a", { class: "truncated", href }, session.user?.username ?? t("nav.login"));
}

/** A signed login is the host's to end. */
function logOutButton() {
  if (!session.user || hasSignedLogin()) return;
  const label = t("frame.logout", { name: session.user.username });
  const logOut = (/** @type {AbortSignal} */ signal) =>
    changeSession(del("/sessions/current", { signal }));
  return button(label, logOut, { class: "quiet small" });
}

const endedNotice = () =>
  h(
    "p",
    { class: "site-ended" },
    t("site.ended"),
    " ",
    h("a", { href: loginUrl() }, t("site.ended.login")),
  );

/** @param {AbortSignal} signal */
function indicator(signal) {
  const element = h("span", { class: "site-status truncated" });
  onStatus((status) => {
    document.documentElement.dataset.live = status;
    setText(element, status === "idle" ? "" : t(`live.${status}`));
  }, signal);
  return element;
}

/** Stands outside the header, so that a projector shows it too. @param {AbortSignal} signal */
function warning(signal) {
  const text = h("p", { role: "status" });
  onStatus((status) => {
    setText(text, status === "stale" || status === "offline" ? t(`live.${status}.advice`) : "");
  }, signal);
  return h("div", { class: "site-warning" }, text);
}
