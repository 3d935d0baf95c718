import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, csv, screenshot, stage, useSite } from "../harness/index.js";

const site = useSite();
let operators = 0;

async function openConsole(t, options) {
  const as = await site.user(`operator${++operators}`, "operator");
  return site.open(t, "/console", { as, ...options });
}

test("the overview lists drafts with their times in their own zone", async (t) => {
  const schedule = { opens_at: "2099-03-01T02:00:00Z", time_zone: "Asia/Shanghai" };
  const { id } = await site.api("POST", "/rushes", { title: "March plates", ...schedule });
  for (const size of ["phone", "desktop"]) {
    const page = await openConsole(t, { size, timezoneId: "America/New_York" });
    const name = /March plates (State )?Draft (Opens )?1 Mar 2099, 10:00 GMT\+8/;
    const row = page.getByRole("row", { name });
    assert.equal(await row.getByRole("link").getAttribute("href"), `/console/rushes/${id}`);
    await page.getByText(/\d+ pages? (is|are) watching live/).waitFor();
    await assertAccessible(page);
    await screenshot(page, `console-${size}`);
  }
});

test("a schedule is typed in its own zone, and saving it again does not move it", async (t) => {
  const page = await openConsole(t, { timezoneId: "America/New_York" });
  await stage(page, ["console/schedule", "ui/form"], ({ h, fill, form, scheduleFields }) => {
    const holder = h("div");
    function edit(saved) {
      window.saved = saved;
      const schedule = scheduleFields(saved);
      fill(holder, form({ submit: "Save", onSubmit: () => edit(schedule.read()) }, schedule));
    }
    edit();
    return holder;
  });
  const save = () => page.getByRole("button", { name: "Save" }).click();
  await page.getByLabel("Opens").fill("2027-03-14T02:30");
  await save();
  await page.getByText("The clocks in this zone skip that time").waitFor();

  await page.getByLabel("Opens").fill("2027-03-01T10:00");
  await page.getByLabel("Time zone").selectOption("Asia/Shanghai");
  for (let times = 0; times < 3; times++) await save();
  const expected = {
    opens_at: "2027-03-01T02:00:00Z",
    closes_at: null,
    time_zone: "Asia/Shanghai",
  };
  assert.deepEqual(await page.evaluate("saved"), expected);
  assert.equal(await page.getByLabel("Opens").inputValue(), "2027-03-01T10:00");
});

test("a plot tells its peak and its numbers in text", async (t) => {
  const page = await openConsole(t, { size: "phone" });
  await stage(page, ["console/plot"], ({ plot }) => {
    const minute = (n) => Date.UTC(2027, 0, 1, 9, n);
    return plot({ label: "Votes per minute", timeZone: "UTC", step: 60_000 }, [
      {
        name: "Ada",
        points: [
          [minute(0), 3],
          [minute(5), 1300],
        ],
      },
      { name: "Bo", points: [[minute(5), 7]] },
    ]);
  });
  await page.getByRole("img", { name: "The peak is 1,300, at 1 Jan, 09:05 UTC." }).waitFor();
  await page.getByText("Show as a table").click();
  await page.getByRole("row", { name: "1 Jan, 09:00 UTC 3 0" }).waitFor();
  await assertAccessible(page);
});

test("an import names bad rows, previews, and stores only when confirmed", async (t) => {
  const { id } = await site.api("POST", "/contests", { title: "Import" });
  const stored = async () => (await site.api("GET", `/contests/${id}/candidates`)).total;
  const page = await openConsole(t, { locale: "zh-CN" });
  await stage(
    page,
    ["console/import"],
    ({ importPanel }, path) => importPanel({ path, hint: "name", onImported() {} }),
    `/contests/${id}/candidates/import`,
  );
  const picker = page.locator("[type=file]");
  await picker.setInputFiles(csv("name,occupation\nAda,Poet\n,Baker\n"));
  await page.getByRole("row", { name: "3 “姓名”不能为空。" }).waitFor();

  await picker.setInputFiles({
    ...csv(),
    buffer: Buffer.from("name,age\n\xd5\xc5\xce\xb0,30\n", "latin1"),
  });
  await page.getByText("无法确定文件的文本编码。").waitFor();
  await page.getByLabel("文本编码").selectOption("windows-1252");
  await page.getByText("已忽略“age”列。").waitFor();
  await page.getByRole("cell", { name: "ÕÅÎ°" }).waitFor();
  await page.getByLabel("文本编码").selectOption("gb18030");
  await page.getByRole("cell", { name: "张伟" }).waitFor();
  await assertAccessible(page);
  assert.equal(await stored(), 0);

  await page.getByRole("button", { name: "导入 1 行" }).click();
  await page.getByText("已导入 1 行。").waitFor();
  assert.equal(await stored(), 1);
});
