/** Remakes the README's pictures in docs/images, from a running demo. */
import { fileURLToPath } from "node:url";
import { INSECURE_HOST, launchBrowser, SIZES } from "./harness/browser.js";
import { eventually, untilLive } from "./harness/checks.js";
import { startServer } from "./harness/server.js";

const VOTES = 400;
const FRAME = `margin: 0; padding: 36px; display: flex; gap: 36px; width: max-content; background: #ebe7ff`;
const PHONE = `width: 360px; border: 8px solid #110e24; border-radius: 32px; box-shadow: 0 8px 24px #1c164040`;

const demo = await startServer(["--crowd", "60"], "demo");
const browser = await launchBrowser();

async function open(path, options) {
  const page = await browser.newPage({ locale: "en-GB", reducedMotion: "reduce", ...options });
  await page.goto(demo.url.replace("127.0.0.1", INSECURE_HOST) + path);
  await untilLive(page);
  await page.waitForLoadState("networkidle");
  return page;
}

function save(page, name) {
  const path = fileURLToPath(new URL(`../docs/images/${name}.webp`, import.meta.url));
  return page.screenshot({ path, quality: 80, fullPage: true });
}

try {
  await eventually(async () => {
    const { total } = await (await fetch(`${demo.url}/api/v1/contests/1`)).json();
    if (total < VOTES) throw new Error(`the demo's crowd has cast only ${total} votes`);
  });
  const projector = await open("/contests/1/board", SIZES.projector);
  await projector.locator(".contest-leader").first().waitFor();
  await save(projector, "projector");
  await projector.close();

  let phones = "";
  for (const path of ["/feed", "/contests/1?sort=votes", "/rushes/1"]) {
    const page = await open(path, { viewport: { width: 360, height: 800 }, deviceScaleFactor: 2 });
    const picture = (await page.screenshot()).toString("base64");
    phones += `<img style="${PHONE}" src="data:image/png;base64,${picture}">`;
    await page.close();
  }
  const strip = await browser.newPage({
    viewport: { width: 1, height: 1 },
    deviceScaleFactor: 1.5,
  });
  await strip.setContent(`<!doctype html><body style="${FRAME}">${phones}`);
  await save(strip, "phones");
} finally {
  await browser.close();
  await demo.stop();
}
