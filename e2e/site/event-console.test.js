/** What the console does alike for every kind of event. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { newContest } from "../contest/contests.js";
import {
  agree,
  assertAccessible,
  button,
  holdAnswers,
  press,
  untilLive,
  useSite,
} from "../harness/index.js";
import { openRush, somePlates } from "../rush/rushes.js";

const site = useSite();
const operator = site.user("olu", "operator");
const KINDS = [
  { name: "contest", list: "/contests", open: () => newContest(site), lack: "no candidates yet" },
  {
    name: "rush",
    list: "/rushes",
    open: () => openRush(site, somePlates(3)),
    lack: "no plates yet",
  },
];

async function openConsole(t, path, options) {
  const page = await site.open(t, `/console${path}`, { as: await operator, ...options });
  await untilLive(page);
  return page;
}

for (const { name, list, open, lack } of KINDS) {
  test(`a ${name} made from the form has the API's defaults, and is published with a warning`, async (t) => {
    const page = await openConsole(t, `${list}/new`, { size: "phone", timezoneId: "UTC" });
    await page.getByLabel("Title").fill("Spring");
    await assertAccessible(page);
    await press(page, "Create the draft");
    await page.getByText("Get it ready").waitFor();
    const made = await site.api("GET", new URL(page.url()).pathname.replace("/console", ""));
    const plain = await site.api("POST", list, { title: "Spring", time_zone: "UTC" });
    const { id, created_at, ...defaults } = await site.api("GET", `${list}/${plain.id}`);
    assert.deepEqual(made, { ...made, ...defaults });

    await press(page.locator("main header"), "Publish");
    await page.getByRole("dialog").getByText(lack).waitFor();
    await agree(page, "Publish");
    await page.getByRole("img", { name: "The QR code of the public page" }).waitFor();
    await assertAccessible(page);
  });

  test(`a late answer to Pause does not hide that the ${name} was resumed`, async (t) => {
    const { path } = await open();
    const page = await openConsole(t, path);
    const answers = await holdAnswers(page, "**/pause", () => true);
    await press(page, "Pause");
    await button(page, "Resume").waitFor();
    await site.api("POST", `${path}/open`);
    await button(page, "Pause").waitFor();
    await answers.release();
    await page.locator("main header [aria-busy]").waitFor({ state: "detached" });
    assert(await button(page, "Pause").isVisible());
  });

  test(`whoever is editing a ${name}'s settings is told of another operator's change`, async (t) => {
    const { path } = await open();
    const page = await openConsole(t, `${path}/settings`);
    await page.getByLabel("Title").fill("Mine");
    await site.api("PATCH", path, { captcha: "image" });
    const warning = page.getByText("These settings have changed since you began.");
    await warning.waitFor();
    await press(page, "Save");
    await warning.waitFor({ state: "detached" });
    const { title, captcha } = await site.api("GET", path);
    assert.deepEqual([title, captcha], ["Mine", "image"]);
    assert.equal(await page.getByLabel("Check against bots").inputValue(), "image");
  });
}
