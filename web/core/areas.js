/** Finds the page for a path, loading only the routes, words and styles of its own area. */
import { loadStyle } from "./dom.js";
import { loadWords } from "./i18n.js";

/** @typedef {import("./router.js").Route} Route */

/** The first area whose pattern fits owns the path. @type {[string, RegExp][]} */
const AREAS = [
  ["contest", /^(\/embed|\/console)?\/contests\b/],
  ["rush", /^(\/embed|\/console)?\/rushes\b/],
  ["feed", /^\/(feed|people|posts|console\/(reports|audit))\b/],
  ["account", /^\/(login|signup|setup|reset|account|console\/(people|tokens|site))\b/],
  ["console", /^\/console\b/],
  ["home", /^/],
];

/** @param {string} path */
export async function findRoute(path) {
  const area = AREAS.find(([, pattern]) => pattern.test(path))?.[0] ?? "home";
  /** @type {Route[]} */
  const routes = (await import(`../${area}/routes.js`)).default;
  for (const route of routes) {
    const match = path.match(`^${route.path.replace(/:(\w+)/g, "(?<$1>\\d+)")}$`);
    if (match) return { area, route, params: { ...match.groups } };
  }
}

/** @param {string} area @param {boolean} inConsole */
export function loadArea(area, inConsole) {
  const folders = inConsole && area !== "console" ? ["console", area, `${area}/console`] : [area];
  return Promise.all(
    folders.flatMap((folder) => [
      loadWords(folder),
      loadStyle(new URL(`../${folder}/style.css`, import.meta.url)),
    ]),
  );
}
