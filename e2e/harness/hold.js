import assert from "node:assert/strict";
import { eventually } from "./checks.js";

/** Lets a page's requests reach the server, but keeps back the answers that `wanted` picks. */
export async function holdAnswers(page, url, wanted) {
  const held = [];
  let holding = true;
  await page.route(url, async (route) => {
    if (!holding) return route.continue();
    const response = await route.fetch();
    const deliver = async () => {
      await route.fulfill({ response });
      await (await route.request().response()).finished();
    };
    if (wanted(await response.json()) && holding) held.push(deliver);
    else await deliver();
  });
  return {
    untilHeld: (count) => eventually(() => assert(held.length >= count, `${held.length} held`)),
    /** Delivers them, oldest first, and holds no more. */
    async release() {
      holding = false;
      for (const deliver of held) await deliver();
    },
  };
}
