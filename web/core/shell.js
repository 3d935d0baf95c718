/** What surrounds every page: header, footer and the state of the live connection. */
import { onStatus } from "./connection.js";
import { fill, h, setText } from "./dom.js";
import { language, t } from "./i18n.js";
import { choose } from "./preferences.js";
import { loginUrl, onNavigate } from "./router.js";
import { hasRole, onIdentity, session } from "./session.js";

/** @param {HTMLElement} main */
export function drawShell(main) {
  const places = h("nav", { class: "site-places", "aria-label": t("nav.site") });
  const account = h("div", { class: "site-account" });
  const update = () => {
    fill(places, placeLinks());
    fill(account, accountLink());
  };
  onNavigate(update);
  onIdentity(update);

  const skip = h("a", { class: "site-skip", href: "#main" }, t("nav.skip"));
  const mark = h("img", {
    src: new URL("mark.svg", import.meta.url),
    alt: "",
    width: 30,
    height: 30,
  });
  const brand = h("a", { class: "site-brand", href: "/" }, mark, "Hubbub");
  const bar = h(
    "div",
    { class: "site-bar" },
    skip,
    brand,
    places,
    indicator(),
    languageSwitch(),
    account,
  );
  const demo = session.demo && h("p", { class: "site-demo" }, t("site.demo"));
  main.before(h("header", { class: "site-header" }, bar, demo), warning());
  main.after(h("footer", { class: "site-footer" }, t("site.tagline"), themeSwitch()));
}

function placeLinks() {
  /** @param {string} href @param {string} label @param {RegExp} within */
  const link = (href, label, within) =>
    h("a", { href, "aria-current": within.test(location.pathname) }, label);
  return [
    link("/", t("nav.now"), /^\/($|contests|rushes)/),
    link("/feed", t("nav.feed"), /^\/(feed|people|posts)/),
    hasRole("operator") && link("/console", t("nav.console"), /^\/console/),
  ];
}

function accountLink() {
  if (session.user) return h("a", { href: "/account" }, session.user.username);
  const entering = /^\/(login|signup|setup|reset)/.test(location.pathname);
  return h("a", { href: entering ? "/login" : loginUrl() }, t("nav.login"));
}

function languageSwitch() {
  const [lang, name] = language === "zh" ? ["en", "English"] : ["zh", "中文"];
  return h("button", { class: "site-language", lang, onclick: () => choose("lang", lang) }, name);
}

function themeSwitch() {
  const other = () => (document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  return h(
    "button",
    { class: "quiet small", onclick: () => choose("theme", other()) },
    t("site.theme"),
  );
}

function indicator() {
  const element = h("span", { class: "site-status" });
  onStatus((status) => {
    document.documentElement.dataset.live = status;
    setText(element, status === "idle" ? "" : t(`live.${status}`));
  });
  return element;
}

/** Stands outside the header, so that a projector shows it too. */
function warning() {
  const text = h("p", { role: "status" });
  onStatus((status) => {
    setText(text, status === "stale" || status === "offline" ? t(`live.${status}.advice`) : "");
  });
  return h("div", { class: "site-warning" }, text);
}
