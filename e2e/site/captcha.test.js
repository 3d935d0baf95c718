import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, eventually, stage, untilSettled, useSite } from "../harness/index.js";

const site = useSite();

/** A page on a plain-http origin with a button that votes, in a contest with this captcha. */
async function ballotBox(t, kind, options) {
  const settings = { title: kind, captcha: kind, votes_per_voter: 2, votes_per_candidate: 2 };
  const base = `/contests/${(await site.api("POST", "/contests", settings)).id}`;
  await site.api("POST", `${base}/candidates/import`, "name\nAda\n");
  await site.api("POST", `${base}/open`);
  const [{ id }] = (await site.api("GET", `${base}/candidates`)).candidates;
  const page = await site.open(t, "/nowhere", {
    insecure: true,
    as: await site.guest(),
    ...options,
  });
  await stage(
    page,
    ["ui/captcha", "ui/action", "sdk/api"],
    ({ captchaFor, button, post, signal }, { base, kind, id }) => {
      const withCaptcha = captchaFor(base, kind, signal);
      return button("Vote", (signal) =>
        withCaptcha(
          (captcha) => post(`${base}/votes`, { candidate_id: id, captcha }, { signal }),
          signal,
        ),
      );
    },
    { base, kind, id },
  );
  const vote = () => page.locator("button:not([aria-busy])", { hasText: "Vote" }).click();
  const hasVotes = (count) =>
    eventually(async () =>
      assert.deepEqual((await site.api("GET", `${base}/tallies?ids=${id}`)).votes, [count]),
    );
  return { page, vote, hasVotes };
}

test("proof of work is solved ahead, renewed before it expires and after it is spent", async (t) => {
  let puzzles = 0;
  const before = (page) => {
    page.on("request", (request) => request.url().endsWith("/captcha") && puzzles++);
    return page.clock.install();
  };
  const { page, vote, hasVotes } = await ballotBox(t, "pow", { before });
  assert.equal(await page.evaluate("crypto.subtle"), undefined);
  await eventually(() => assert.equal(puzzles, 1));
  await vote();
  await hasVotes(1);
  await untilSettled(page);
  await vote();
  await hasVotes(2);

  await eventually(async () => {
    await page.clock.fastForward(3_600_000);
    assert(puzzles > 3);
  });
});

test("an image is asked in a dialog, and wrong digits count nothing", async (t) => {
  const { page, vote, hasVotes } = await ballotBox(t, "image", { size: "phone" });
  await vote();
  await page.getByRole("img", { name: "A picture of some digits" }).waitFor();
  await assertAccessible(page);
  await page.keyboard.press("Escape");

  await vote();
  await page.getByLabel("Type the digits").fill("１ ２");
  const [request] = await Promise.all([
    page.waitForRequest("**/votes"),
    page.keyboard.press("Enter"),
  ]);
  assert.match(request.postDataJSON().captcha, /.:12$/);
  await page.getByText("The check did not pass").waitFor();
  await hasVotes(0);
});
