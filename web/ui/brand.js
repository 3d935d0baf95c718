/** The site's logo and name. */
import { fill, h } from "../core/dom.js";
import { isNamed, onSite, site } from "../core/site.js";

/** The logo, on a ground that it can be seen on. A site with a name of its own has no default.
 * @param {Pick<import("../core/site.js").Site, "logo" | "logo_is_pale">} site */
export const logoOf = ({ logo, logo_is_pale }) =>
  logo && h("img", { class: logo_is_pale ? "logo pale" : "logo", src: logo, alt: "" });

/** Says whose page this is, where there is no header. It is hidden until the site has a name or a logo.
 * @param {AbortSignal} signal */
export function byline(signal) {
  const element = h("p", { class: "line byline" });
  onSite(() => {
    element.hidden = !isNamed() && !site.logo;
    fill(element, logoOf(site), isNamed() && h("span", { class: "truncated" }, site.name));
  }, signal);
  return element;
}
