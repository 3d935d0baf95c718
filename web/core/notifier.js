/**
 * One kind of news, such as "the contest has changed", and those who listen for it.
 * @param {AbortSignal} [life] Ends each listener that has no signal of its own.
 */
export function notifier(life) {
  const target = new EventTarget();
  /** @param {() => unknown} listener */
  const on = (listener, signal = life) => target.addEventListener("news", listener, { signal });
  return {
    on,
    /** Calls now too. @param {() => unknown} listener */
    follow(listener, signal = life) {
      on(listener, signal);
      listener();
    },
    tell() {
      target.dispatchEvent(new Event("news"));
    },
  };
}

/**
 * Calls back on the news that changes a value, and on no other.
 * @param {(listener: () => void) => void} onNews @param {() => unknown} valueNow @param {() => unknown} listener
 */
export function onNewValue(onNews, valueNow, listener) {
  let last = valueNow();
  onNews(() => {
    if (last === valueNow()) return;
    last = valueNow();
    listener();
  });
}
