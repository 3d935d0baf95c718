/** Where this browser keeps a contest's ballot code. */

/** For browsers that deny storage. @type {Map<number, string>} */
const remembered = new Map();

/** @param {number} contest @param {string} code Empty to forget it. */
export function saveCode(contest, code) {
  remembered.set(contest, code);
  try {
    localStorage.setItem(`ballot-code:${contest}`, code);
  } catch {}
}

/** @param {number} contest */
export function savedCode(contest) {
  try {
    return remembered.get(contest) ?? localStorage.getItem(`ballot-code:${contest}`);
  } catch {
    return null;
  }
}

/** Takes a scanned code out of the address, so that sharing the page cannot give it away. */
export function takeLinkedCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code) history.replaceState(history.state, "", location.pathname + location.search);
  return code;
}
