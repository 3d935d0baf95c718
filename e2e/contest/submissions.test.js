import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, press, screenshot, submit, useSite } from "../harness/index.js";
import { cardOf, inHours } from "./contests.js";

const site = useSite();

test("an entrant enters before the vote, and gets a link when the organiser approves", async (t) => {
  const { id } = await site.api("POST", "/contests", {
    title: "Readers’ Awards",
    opens_at: inHours(24),
  });
  const path = `/contests/${id}`;
  await site.api("POST", `${path}/open`);
  const desk = await site.open(t, `/console${path}/submissions`, {
    as: await site.user("editor", "operator"),
  });
  await press(desk, "Set up submissions");
  await desk.getByRole("checkbox").check();
  await desk.getByLabel("Categories to choose from").fill("Café\nBar");
  await press(desk, "Save");
  await desk.getByText("Submissions are open.").waitFor();

  const phone = await site.open(t, path, { size: "phone" });
  await phone.getByRole("link", { name: "Enter this contest" }).click();
  async function enter(name, photo) {
    await phone.getByLabel("Category").selectOption("Bar");
    if (photo)
      await phone
        .getByLabel("Photo", { exact: true })
        .setInputFiles({ name: "bar.png", mimeType: "image/png", buffer: photo });
    await phone.getByRole("checkbox").check();
    await phone.getByLabel("Name", { exact: true }).fill(name);
    await submit(phone, { "E-mail or phone": "bar@private.example" });
    // The answer empties the form, and may come after the frame that lists the entry.
    await phone.getByRole("checkbox", { checked: false }).waitFor();
    await phone
      .getByRole("listitem")
      .filter({ hasText: name })
      .getByText("Waiting", { exact: true })
      .waitFor();
  }
  await enter("Night Owl", await desk.screenshot());
  await enter("Test entry");
  await assertAccessible(phone);
  await screenshot(phone, "submission-phone");

  await desk.getByRole("img", { name: "Photo" }).waitFor();
  await desk.mouse.move(0, 0);
  await desk.getByText("Test entry").waitFor();
  await assertAccessible(desk);
  await screenshot(desk, "submission-queue");
  await press(desk, "Reject: Test entry");
  await submit(desk, { Reason: "Not a real bar" });
  await phone.getByText("Not a real bar").waitFor();
  await press(desk, "Select all");
  await press(desk, "Approve selected");
  await desk.getByRole("button", { name: "Reject selected", disabled: true }).waitFor();
  await phone.getByRole("link", { name: "Open your page" }).click();
  const photo = cardOf(phone, "Night Owl").locator("img");
  assert.ok(await photo.evaluate((image) => image.decode().then(() => image.naturalWidth > 0)));
  assert.equal(await phone.getByText("private.example").count(), 0);
});
