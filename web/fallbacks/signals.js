import { polyfill } from "./polyfill.js";

polyfill(AbortSignal.prototype, {
  /** The client never aborts with a reason of its own. */
  get reason() {
    return this.aborted ? new DOMException("aborted", "AbortError") : undefined;
  },
  throwIfAborted() {
    if (this.aborted) throw this.reason;
  },
});

function listenersHeedSignals() {
  const [target, controller] = [new EventTarget(), new AbortController()];
  let isHeard = false;
  const hear = () => {
    isHeard = true;
  };
  target.addEventListener("probe", hear, { signal: controller.signal });
  controller.abort();
  target.dispatchEvent(new Event("probe"));
  return !isHeard;
}

if (!listenersHeedSignals()) {
  const add = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, listener, options) {
    // A bare `addEventListener(…)` has no `this`.
    const target = this ?? window;
    const { signal } = Object(options);
    if (signal?.aborted) return;
    add.call(target, type, listener, options);
    signal?.addEventListener("abort", () => target.removeEventListener(type, listener, options));
  };
}
