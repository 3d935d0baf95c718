/** Finds the page for a path, and loads it with the words and style of its area. */
import { foldersOf, importModule, loadStyle } from "./bundles.js";
import { loadWords } from "./i18n.js";
import routes from "./routes.json" with { type: "json" };

/** @import { Route } from "./router.js" */

/** @param {string} path */
export function findRoute(path) {
  for (const route of /** @type {Route[]} */ (routes)) {
    const match = path.match(`^${route.path.replace(/:(\w+)/g, "(?<$1>\\d+)")}$`);
    if (match) return { route, params: { ...match.groups } };
  }
}

/**
 * @param {Route} route
 * @returns {Promise<(page: Page) => unknown>}
 */
export async function loadPage({ path, page, kind, tab, layout }) {
  const description = kind && `${kind}/console/kind.js`;
  await loadFolders(foldersOf(description ?? page));
  const { default: draw } = await importModule(page);
  const described = description && (await importModule(description)).kind;
  if (!kind || !path.includes(":id") || layout) return (page) => draw(page, described);
  // A tab of one event's console, as /console/rushes/:id/holds, is drawn in that event's frame.
  const { openConsole } = await importModule("console/event/frame.js");
  return async (page) => draw(page, await openConsole(described, page, tab ?? path.split("/")[4]));
}

/** A module of an area's `extra` folder, with its words and style. @param {string} name */
export async function loadExtra(name) {
  await loadFolders(foldersOf(name));
  return importModule(name);
}

/** @param {string[]} folders */
const loadFolders = (folders) =>
  Promise.all([...folders.map(loadWords), ...folders.map(loadStyle)]);

/** @returns {Promise<typeof import("../console/navigation.js")>} */
export const loadConsoleNavigation = () => importModule("console/navigation.js");
