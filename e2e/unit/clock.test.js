import assert from "node:assert/strict";
import { test } from "node:test";
import { now, setClock } from "../../web/core/clock.js";

test("the clock keeps its best reading until the device's own is set", (t) => {
  let device = 5_000_000;
  t.mock.method(Date, "now", () => device);

  setClock(1_000_000, 2_000);
  assert.equal(now(), 1_001_000, "half of the round trip is added");
  setClock(1_000_200, 100);
  assert.equal(now(), 1_000_250, "a quicker answer is trusted more");
  setClock(1_000_000, 3_000);
  assert.equal(now(), 1_000_250, "a slower one that agrees changes nothing");

  device += 600_000;
  setClock(1_000_000, 1_000);
  assert.equal(now(), 1_000_500);
});
