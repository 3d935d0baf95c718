/** Messages between tabs, by the event that a change of storage sends to all the others. */

class StorageChannel {
  /** @param {string} name */
  constructor(name) {
    this.key = `broadcast:${name}`;
    /** @type {((message: {data: unknown}) => void) | undefined} */
    this.onmessage = undefined;
    addEventListener("storage", ({ key, newValue }) => {
      if (key === this.key && newValue) this.onmessage?.(JSON.parse(newValue));
    });
  }

  /** @param {unknown} data */
  postMessage(data) {
    try {
      localStorage.setItem(this.key, JSON.stringify({ data }));
      localStorage.removeItem(this.key);
    } catch {
      // Browsers may deny storage to a framed page.
    }
  }
}

Object(window).BroadcastChannel ??= StorageChannel;
