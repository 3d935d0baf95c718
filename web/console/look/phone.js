/** A phone that shows a look before it is saved. No public page may be framed, so it is built from their parts. */
import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { paint } from "../../core/palette.js";
import { logoOf } from "../../ui/brand.js";
import { about, cover } from "../../ui/cover.js";
import { stack } from "../../ui/parts.js";

export function phonePreview() {
  const brand = h("p", { class: "line tight site-brand" });
  const [top, description] = [cover(h("p")), about()];
  const card = () =>
    h("div", { class: "card" }, h("i"), h("span", { class: "button primary" }, t("look.sample")));
  const cards = h("div", { class: "look-cards", "aria-hidden": true }, card(), card());
  const screen = h(
    "div",
    { class: "look-screen", tabindex: 0, role: "group", "aria-label": t("look.preview") },
    h("div", { class: "site-header" }, brand),
    stack(top, description, cards),
  );
  // Following a link would leave the form.
  screen.addEventListener("click", (event) => {
    if (Object(event.target).closest?.("a")) event.preventDefault();
  });

  const themes = ["light", "dark"].map((theme) =>
    h(
      "button",
      { type: "button", class: "small", value: theme, onclick: () => setTheme(theme) },
      t(`look.preview.${theme}`),
    ),
  );
  /** @param {string} theme */
  function setTheme(theme) {
    screen.dataset.theme = theme;
    for (const one of themes) one.setAttribute("aria-pressed", String(one.value === theme));
  }
  setTheme(document.documentElement.dataset.theme ?? "light");

  /** @param {import("../../core/site.js").Site} site @param {import("../../ui/cover.js").Look} event */
  function show(site, event) {
    paint(screen, event.color || site.color);
    redraw(brand, site, () => [logoOf(site), h("span", { class: "site-name" }, site.name)]);
    top.update(event);
    description.update(event);
  }
  const caption = h("figcaption", { class: "row tight hint" }, t("look.preview"), themes);
  const element = h("figure", { class: "look-phone" }, caption, screen);
  return Object.assign(element, { show });
}
