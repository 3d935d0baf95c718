import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, untilLive, useSite } from "../harness/index.js";
import { inspect, openRush, row, statusCard } from "./rushes.js";

const site = useSite("--rate-limits", "off");

test("an outage shows on the holder's open page, the dashboard and the history", async (t) => {
  const { path, claim } = await openRush(site, ["京A12345"], { hold_seconds: 1800 });
  const [ann, clerk] = [await site.guest(), await site.user("clerk", "operator")];
  const { expires_at } = await claim("京A12345", ann);
  const holder = await site.open(t, path, { as: ann });
  const dashboard = await site.open(t, `/console${path}`, { as: clerk });
  await Promise.all([untilLive(holder), untilLive(dashboard)]);

  await site.freeze(4000);
  await dashboard
    .getByText(/^The site was down for about \d+ seconds, from /)
    .first()
    .waitFor();
  await eventually(async () => {
    const { hold } = await site.api("GET", `${path}/me`, undefined, ann);
    assert.ok(Date.parse(hold.expires_at) >= Date.parse(expires_at) + 4000);
    const [minutes, seconds] = (await statusCard(holder).getByRole("timer").textContent()).split(
      ":",
    );
    const shownEnd = Date.now() + 1000 * (60 * minutes + Number(seconds));
    assert.ok(Math.abs(shownEnd - Date.parse(hold.expires_at)) < 2000);
  });
  await inspect(dashboard, "outage");

  await dashboard.goto(`/console${path}/history`);
  await row(dashboard, "Because the site was down").first().waitFor();
  await dashboard.goto(`/console${path}?lang=zh`);
  await dashboard
    .getByText(/网站中断约 ?\d+ ?秒/)
    .first()
    .waitFor();
  await inspect(dashboard, "outage-zh");
});
