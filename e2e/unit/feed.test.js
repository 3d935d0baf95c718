import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MOST_KEPT, Scroll } from "../../web/feed/scroll.js";
import { characters, problemIn } from "../../web/feed/text.js";

test("the browser counts and refuses text as the server does", () => {
  const file = new URL("../../internal/feed/testdata/texts.json", import.meta.url);
  for (const sample of JSON.parse(readFileSync(file, "utf8"))) {
    const text = sample.text.repeat(sample.times);
    assert.equal(characters(text).length, sample.characters, sample.name);
    assert.equal(problemIn(text), sample.refusal, sample.name);
  }
});

const posts = (newest, oldest) =>
  Array.from({ length: newest - oldest + 1 }, (_, i) => ({ id: newest - i }));
const ids = (list) => list.map(({ id }) => id);
const pagesOf = (timeline) => async (before) =>
  timeline.filter(({ id }) => id < before).slice(0, 40);

async function loadAll(scroll, timeline) {
  while (!scroll.complete) await scroll.loadOlder(pagesOf(timeline));
  return ids(scroll.shown);
}

test("a day of posts leaves a bounded list, and paging brings back the rest", async () => {
  for (const isAtTop of [true, false]) {
    const scroll = new Scroll();
    scroll.reset(posts(40, 1));
    for (let id = 41; id <= 2000; id++) {
      scroll.add({ id });
      if (isAtTop) scroll.reveal();
      assert(scroll.shown.length <= MOST_KEPT && scroll.waiting.length <= MOST_KEPT);
    }
    scroll.reveal();
    assert.deepEqual(await loadAll(scroll, posts(2000, 1)), ids(posts(2000, 1)));
  }
});

test("a snapshot keeps the reader's place and drops what has gone", async () => {
  const scroll = new Scroll();
  scroll.reset(posts(100, 61));
  await scroll.loadOlder(pagesOf(posts(100, 1)));
  const now = posts(300, 1).filter(({ id }) => id % 2);
  scroll.reset(now.slice(0, 40), scroll.extent);
  assert.deepEqual(ids(scroll.shown), ids(posts(100, 21)));
  while (scroll.behind) await scroll.loadOlder(pagesOf(now));
  assert.deepEqual(ids(scroll.shown), ids(now.filter(({ id }) => id <= 100 && id >= 21)));
  scroll.reveal();
  assert.deepEqual(await loadAll(scroll, now), ids(now));
});

test("the reader's place survives a second snapshot on the way back to it", async () => {
  for (const newest of [100, 103, 200]) {
    const scroll = new Scroll();
    const snapshot = posts(newest, newest - 39);
    scroll.reset(snapshot, { newest: 100, oldest: 1 });
    scroll.reset(snapshot, scroll.extent);
    while (scroll.behind) await scroll.loadOlder(pagesOf(posts(newest, 1)));
    assert.deepEqual(ids(scroll.shown), ids(posts(100, 1)), `with posts up to ${newest}`);
  }
});

test("a page on its way undoes neither a deletion nor a snapshot", async () => {
  const scroll = new Scroll();
  scroll.reset(posts(9, 7));
  const first = scroll.loadOlder(async () => posts(6, 4));
  scroll.remove(5);
  await first;
  assert.deepEqual(ids(scroll.shown), [9, 8, 7, 6, 4]);
  const second = scroll.loadOlder(async () => posts(3, 1));
  scroll.reset(posts(9, 8));
  await second;
  assert.deepEqual(ids(scroll.shown), [9, 8]);
});

test("a page's failure counts only while the page is wanted", async () => {
  const scroll = new Scroll();
  const refuse = () => Promise.reject(new Error("refused"));
  scroll.reset(posts(9, 7));
  const obsolete = scroll.loadOlder(refuse);
  scroll.reset(posts(9, 8));
  await assert.doesNotReject(obsolete);
  await assert.rejects(scroll.loadOlder(refuse), /refused/);
});

test("one's own post appears once and in order, even ahead of its event", () => {
  const scroll = new Scroll();
  scroll.reset(posts(1, 1));
  for (const id of [3, 2, 3]) {
    scroll.add({ id });
    scroll.reveal();
  }
  assert.deepEqual(ids(scroll.shown), [3, 2, 1]);
});
