/** A part of a page that shows a resource. */
import { fill } from "../core/dom.js";
import { resource } from "../core/resource.js";
import { isTemporary } from "../sdk/errors.js";
import { failure, loading } from "./states.js";
import { guardMoved } from "./taps.js";

/** The regions that are waiting for what they were last asked. @type {Map<Element, Promise<void>>} */
const pending = new Map();

/** Waits until the views of a page have been filled. @param {Element} page */
export const untilLoaded = (page) =>
  Promise.all([...pending].map(([region, loaded]) => page.contains(region) && loaded));

/**
 * Keeps a region filled from a resource, with its loading and failed states. Old content stays until
 * the new is ready, and also while a refresh fails for the moment or brings nothing new.
 * @template Data
 * @param {HTMLElement} region
 * @param {(signal: AbortSignal) => Promise<Data>} read
 * @param {(data: Data, isRefresh: boolean) => Child} draw It may return the same element each time,
 *   updated in place. A refresh is news that the visitor did not ask for.
 * @param {AbortSignal} signal
 * @param {{restMs?: number}} [pace] The least time between two refreshes.
 * @returns {Resource}
 */
export function view(region, read, draw, signal, pace) {
  /** The answer on show, unless another question has been asked since. @type {string | undefined} */
  let shown;

  /** @param {Data} data */
  function onData(data) {
    const text = JSON.stringify([data]);
    if (text !== shown) replace(region, () => draw(data, shown !== undefined));
    shown = text;
  }

  /** @param {unknown} error */
  function onError(error) {
    if (shown && isTemporary(error)) return;
    shown = undefined;
    replace(region, () => failure(error, reload));
  }

  /** @param {Promise<void>} loaded */
  async function busyUntil(loaded) {
    region.setAttribute("aria-busy", "true");
    pending.set(region, loaded);
    await loaded;
    if (pending.get(region) !== loaded) return;
    pending.delete(region);
    region.removeAttribute("aria-busy");
  }

  /** @returns {Promise<void>} */
  function reload() {
    shown = undefined;
    return busyUntil(source.reload());
  }

  if (!region.firstChild) fill(region, loading());
  const source = resource(read, { signal, onData, onError, ...pace });
  return { ...source, reload, ready: busyUntil(source.ready) };
}

/** If the focus goes with the old content, the region takes it.
 * @param {HTMLElement} region @param {() => Child} draw */
function replace(region, draw) {
  const hadFocus = region.contains(document.activeElement);
  const content = draw();
  const isInPlace = region.childNodes.length === 1 && region.firstChild === content;
  if (!isInPlace) guardMoved(region, () => fill(region, content));
  if (!hadFocus || document.activeElement !== document.body) return;
  region.tabIndex = -1;
  region.focus({ preventScroll: true });
}
