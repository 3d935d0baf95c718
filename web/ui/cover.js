/** The top of an event's page, of any kind: its banner and title, and what its organiser has to say. */
import { h, redraw, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @typedef {Api.EventLook & {title?: string}} Look */

const FOLDED_LINES = 3;

/** A banner in a frame of fixed shape, so that its arrival moves nothing. */
export function banner() {
  const element = h("div", { class: "banner", hidden: true });
  /** @param {Look} event */
  function update({ banner }) {
    element.hidden = !banner;
    redraw(element, banner, () => banner && h("img", { src: banner, alt: "" }));
  }
  return Object.assign(element, { update });
}

/** It is plain until there is a colour or a banner.
 * @param {HTMLElement} title @param {Child[]} children Below the title. */
export function cover(title, ...children) {
  const picture = banner();
  const text = h("div", { class: "cover-text" }, title, ...children);
  const element = h("header", { class: "cover" }, picture, text);
  title.classList.add("cover-title");
  /** @param {Look} event */
  function update(event) {
    setText(title, event.title ?? "");
    picture.update(event);
    element.classList.toggle("pictured", Boolean(event.banner));
  }
  return Object.assign(element, { update });
}

/** A description. A long one shows its start, and the rest on request. */
export function about() {
  const text = h("div", { class: "prose", dir: "auto" });
  const frame = h("div", { class: "about-text" }, text);
  const more = h("button", { class: "quiet small", type: "button", hidden: true });
  const element = h("div", { class: "about", hidden: true }, frame, more);
  let [shown, isOpen] = ["", false];

  function layOut() {
    const room = FOLDED_LINES * Number.parseFloat(getComputedStyle(text).lineHeight);
    const lead = text.querySelector("p");
    const leadEnd = lead ? lead.offsetTop + lead.offsetHeight : Number.POSITIVE_INFINITY;
    // A button in place of one more line would save nothing.
    more.hidden = !(text.offsetHeight > room * 1.5);
    const isFolded = !isOpen && !more.hidden;
    frame.style.maxHeight = isFolded ? `${Math.min(room, leadEnd)}px` : "";
    element.classList.toggle("folded", isFolded);
    element.classList.toggle("cut", isFolded && leadEnd > room + 1);
    more.setAttribute("aria-expanded", String(isOpen));
    setText(more, isOpen ? t("ui.about.less") : t("ui.about.more"));
  }
  more.addEventListener("click", () => {
    isOpen = !isOpen;
    layOut();
  });
  // The keyboard may reach a link that is out of sight.
  frame.addEventListener("focusin", ({ target }) => {
    if (!isOpen && !more.hidden && Object(target).offsetTop >= frame.offsetHeight) more.click();
  });
  new ResizeObserver(layOut).observe(text);

  /** @param {Look} event */
  function update({ description_html = "" }) {
    if (description_html === shown) return;
    shown = description_html;
    element.hidden = !shown;
    text.innerHTML = shown; // The server made it from Markdown, with no raw HTML.
    for (const link of text.querySelectorAll("a")) {
      if (link.origin !== location.origin) link.rel = "noopener noreferrer";
    }
    layOut();
  }
  return Object.assign(element, { update });
}
