import { choose, preference } from "./storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;

function apply() {
  const chosen = preference("theme");
  dataset.theme = chosen === "dark" || (chosen !== "light" && system.matches) ? "dark" : "light";
}

/** Uses the visitor's choice, or else the system's. */
export function followTheme() {
  system.addEventListener("change", apply);
  apply();
}

export function switchTheme() {
  choose("theme", dataset.theme === "dark" ? "light" : "dark");
  apply();
}
