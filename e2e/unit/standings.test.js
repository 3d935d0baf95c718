import assert from "node:assert/strict";
import { test } from "node:test";
import { rankOf, standings } from "../../web/contest/standings.js";

test("equal counts share a rank, skip the next, and stand in order of id", () => {
  const tallies = new Map([
    [10, 5],
    [9, 5],
    [11, 8],
    [12, 0],
    [13, 0],
  ]);
  const ranked = standings(tallies);
  assert.deepEqual(
    ranked.map(({ id, rank }) => [id, rank]),
    [
      [11, 1],
      [9, 2],
      [10, 2],
      [12, 4],
      [13, 4],
    ],
  );
  for (const { votes, rank } of ranked) assert.equal(rankOf(tallies, votes), rank);
});
