import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, eventually, stage, useSite } from "../harness/index.js";

const site = useSite();
const blank = (t, options) =>
  site.open(t, "/nowhere", { insecure: true, size: "phone", ...options });

test("a keyed list keeps its elements and the focus through any change", async (t) => {
  const page = await blank(t);
  await stage(page, ["ui/list"], ({ h, keyedList }) => {
    const list = h("div", { id: "list" });
    window.draw = keyedList(list, {
      key: (name) => name,
      create: (name) => h("button", null, name),
    });
    window.draw(["<i>", "a", "b", "c"]);
    return list;
  });
  await button(page, "b").focus();
  for (const order of ["b a c", "c a b", "a d b c", "c b", "e c f b <i>", "b"]) {
    const seen = await page.evaluate((order) => {
      window.draw(order.split(" "));
      const shown = [...document.querySelector("#list").children].map((child) => child.textContent);
      return [shown.join(" "), document.activeElement.textContent];
    }, order);
    assert.deepEqual(seen, [order, "b"]);
  }
});

test("a screen reader is told the first and the last of a burst of news", async (t) => {
  const page = await blank(t, { before: (page) => page.clock.install() });
  await stage(page, ["ui/notify"], ({ h, announce }) => {
    const region = document.querySelector(".sr-only[aria-live=polite]");
    window.spoken = [];
    const hear = (changes) => window.spoken.push(...changes.map((it) => it.addedNodes[0].data));
    new MutationObserver(hear).observe(region, { childList: true });
    for (let place = 50; place > 0; place--) announce(`Number ${place}`);
    return h("p");
  });
  await page.clock.runFor(20_000);
  assert.deepEqual(await page.evaluate("spoken"), ["Number 50", "Number 1"]);
});

test("a form is sent once, not by an input method's Enter, and shows a refusal by its field", async (t) => {
  const page = await blank(t);
  await stage(page, ["ui/form"], ({ form, field }) => {
    window.sent = [];
    const onSubmit = (values) =>
      new Promise((_, reject) => {
        window.sent.push(values);
        window.refuse = () => reject({ code: "unheard_of", message: "Too short.", field: "name" });
      });
    return form(
      { submit: "Send", onSubmit },
      field({ name: "name", label: "Name", required: true }),
      field({ name: "seats", label: "Seats", type: "number", value: 2 }),
      field({ name: "review", label: "Review", type: "checkbox", value: true }),
    );
  });
  const name = page.getByLabel("Name");
  await button(page, "Send").click();
  await page.getByText("Fill this in.").waitFor();

  const input = await page.context().newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "jing", selectionStart: 4, selectionEnd: 4 });
  await page.keyboard.press("Enter");
  assert.deepEqual(await page.evaluate("sent"), []);
  await input.send("Input.insertText", { text: "京" });

  await name.press("Enter");
  await name.press("Enter");
  assert.equal(await button(page, "Send").getAttribute("aria-busy"), "true");
  assert.deepEqual(await page.evaluate("sent"), [{ name: "京", seats: 2, review: true }]);
  await page.evaluate("refuse()");
  await page.locator(".field", { has: name }).getByText("Too short.").waitFor();
  assert.equal(await name.inputValue(), "京");
  await assertAccessible(page);
});

test("a dialog answers, cancels, and gives the focus back", async (t) => {
  const page = await blank(t);
  await stage(page, ["ui/dialog", "ui/action", "ui/notify"], ({ button, promptDialog, toast }) =>
    button("Ask", async () =>
      toast(`Got ${await promptDialog({ title: "Why?", label: "Reason" })}`),
    ),
  );
  await button(page, "Ask").click();
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await page.getByText("Got null").waitFor();
  await page.keyboard.press("Enter");
  await page.getByLabel("Reason").fill("spam");
  await page.keyboard.press("Enter");
  await page.getByText("Got spam").waitFor();
});

test("a link is copied on an origin that has no clipboard API", async (t) => {
  const page = await blank(t);
  assert.equal(await page.evaluate("isSecureContext"), false);
  await stage(page, ["ui/copy"], ({ h, copyButton }) =>
    h("p", null, copyButton("http://a/1"), h("input")),
  );
  await button(page, "Copy link").click();
  await page.getByRole("textbox").press("ControlOrMeta+v");
  assert.equal(await page.getByRole("textbox").inputValue(), "http://a/1");
});

for (const minutes of [10, -10]) {
  test(`a countdown follows the server when the device is off by ${minutes} minutes`, async (t) => {
    const before = (page) => page.clock.install({ time: Date.now() + minutes * 60_000 });
    const page = await blank(t, { before });
    const deadline = Date.now() + 300_000;
    await stage(
      page,
      ["ui/countdown", "ui/notify"],
      ({ countdown, toast, signal }, deadline) => countdown(deadline, signal, () => toast("Time!")),
      deadline,
    );
    await eventually(async () => {
      // The error of a reading is bounded by its round trip, which a loaded machine stretches.
      await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
      const [left, seconds] = (await page.getByRole("timer").textContent()).split(":").map(Number);
      assert(Math.abs(left * 60 + seconds - (deadline - Date.now()) / 1000) <= 1);
    });
    await page.clock.fastForward(300_000);
    await page.getByText("Time!").waitFor();
    assert.equal(await page.getByRole("timer").textContent(), "00:00");
  });
}
