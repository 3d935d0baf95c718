/** The commitment that this browser saw with its ticket, which the site cannot change afterwards. */
import { ifStorageWorks } from "../../core/storage.js";

/** @param {Api.Rush} rush */
export function notedCommitment({ id, opens_at, lottery }, hasTicket = false) {
  // Another site, such as a second demo, may come to have this address and this id.
  const key = `commitment:${id}:${opens_at}`;
  return ifStorageWorks(() => {
    if (hasTicket && lottery?.commitment && !localStorage.getItem(key)) {
      localStorage.setItem(key, lottery.commitment);
    }
    return localStorage.getItem(key);
  });
}
