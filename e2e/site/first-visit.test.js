import assert from "node:assert/strict";
import { test } from "node:test";
import { assertLight, eventually, stopClock, useSite } from "../harness/index.js";

const site = useSite();
const MOST_REQUESTS = 8;
const FIRST_LOOK_MS = 5_000;

async function open(collection, list, sheet) {
  const settings = {
    title: "Tonight",
    captcha: "pow",
    [collection === "contests" ? "voters" : "entry"]: "guests",
  };
  const { id } = await site.api("POST", `/${collection}`, settings);
  const path = `/${collection}/${id}`;
  if (list) await site.api("POST", `${path}/${list}/import`, sheet);
  await site.api("POST", `${path}/open`);
  return path;
}

for (const [name, make] of Object.entries({
  "a contest": () => open("contests", "candidates", "name\nNoodles\nGrill\n"),
  "an award": () => open("contests", "candidates", "name,category\nNoodles,Food\nTea,Drink\n"),
  "a rush": () => open("rushes", "plates", "plate\nAB11\nAB22\n"),
  "a room": () => open("rooms"),
})) {
  test(`a phone's first visit to ${name} takes ${MOST_REQUESTS} requests at most`, async (t) => {
    const [requests, topics, answered] = [[], new Set(), new Set()];
    let solving;
    const page = await site.open(t, await make(), {
      size: "phone",
      async before(page) {
        // A page asks for more when answers are slow, so its time stands still until they have come.
        await stopClock(page);
        page.on("request", (request) => requests.push(request.url()));
        page.on("websocket", (socket) => {
          requests.push(socket.url());
          socket.on("framesent", ({ payload }) => topics.add(JSON.parse(payload).topic));
          socket.on("framereceived", ({ payload }) => answered.add(JSON.parse(payload).topic));
        });
        solving = page.waitForEvent("worker");
      },
    });
    await solving;
    await eventually(() => assert(topics.size && [...topics].every((it) => answered.has(it))));
    await page.clock.runFor(FIRST_LOOK_MS);
    await page.waitForLoadState("networkidle");
    await assertLight(page);
    assert(requests.length <= MOST_REQUESTS, requests.join("\n"));
  });
}
