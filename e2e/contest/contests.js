/** What the contest's browser tests share. */
import assert from "node:assert/strict";
import { eventually, press } from "../harness/index.js";

export const NAMES = ["Ada Okafor", "Bo Lindqvist", "陈雨桐", "Dara O’Neill", "Emeka Nwosu"];

/** An open contest without a captcha, unless the settings say otherwise. */
export async function newContest(site, { names = NAMES, ...settings } = {}) {
  const { id } = await site.api("POST", "/contests", {
    title: "Voice of the Year",
    captcha: "none",
    ...settings,
  });
  const path = `/contests/${id}`;
  await site.api(
    "POST",
    `${path}/candidates/import`,
    `name,occupation\n${names.map((name) => `${name},Singer\n`).join("")}`,
  );
  await site.api("POST", `${path}/open`);
  const { candidates } = await site.api("GET", `${path}/candidates?per_page=1000`);
  const ids = candidates.map((candidate) => candidate.id);

  /** Fresh guests vote for the candidate at an index. */
  const vote = (index, count = 1) =>
    Promise.all(
      Array.from({ length: count }, async () =>
        site.api("POST", `${path}/votes`, { candidate_id: ids[index] }, await site.guest()),
      ),
    );
  const total = async () => (await site.api("GET", path)).total;
  return { id, path, ids, vote, total };
}

export const cardOf = (page, name) => page.locator(".contest-card", { hasText: name });

export async function voteFor(page, name) {
  await press(page, `Vote for ${name}`);
  await page.getByText(`Your vote for ${name} is counted.`).waitFor();
}

/** Waits until a scoreboard's rows, from the top of the screen down, are these [rank, name, votes]. */
export const untilBars = (page, expected) =>
  eventually(async () => {
    const rows = await page
      .locator(".contest-bars li")
      .evaluateAll((items) =>
        items
          .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
          .map((item) => [...item.children].map((part) => part.textContent)),
      );
    assert.deepEqual(
      rows,
      expected.map((row) => row.map(String)),
    );
  });

export const voteBar = (page) => page.getByRole("region", { name: "Your ballot" });

export const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();

/** Issues ballot codes, and resolves with all that the contest has. */
export async function issueCodes(site, path, count) {
  await site.api("POST", `${path}/codes`, { count });
  return (await site.api("GET", `${path}/codes`)).codes.map(({ code }) => code);
}

/** Publishes a final of a contest's first three, and resolves with its path. */
export async function openFinal(site, path, cut) {
  const { id } = await site.api("POST", `${path}/finals`, { top: 3, title: "The final", ...cut });
  await site.api("POST", `/contests/${id}/open`);
  return `/contests/${id}`;
}
