import { polyfill } from "./polyfill.js";

if (!("reason" in AbortSignal.prototype)) {
  /** @type {WeakMap<AbortSignal, unknown>} */
  const reasons = new WeakMap();
  const { abort } = AbortController.prototype;
  AbortController.prototype.abort = function (reason) {
    if (!this.signal.aborted) reasons.set(this.signal, reason);
    abort.call(this);
  };
  polyfill(AbortSignal.prototype, {
    get reason() {
      if (!this.aborted) return undefined;
      return reasons.get(this) ?? new DOMException("aborted", "AbortError");
    },
  });
}

polyfill(AbortSignal.prototype, {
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
