import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  agree,
  assertLight,
  button,
  csv,
  eventually,
  press,
  untilSettled,
  useSite,
} from "../harness/index.js";
import { heading, inspect, row, somePlates, statusCard } from "./rushes.js";

const site = useSite("--rate-limits", "off");
const PLATES = somePlates(10);
const PEOPLE = [
  ["110101199003070011", "李明"],
  ["110101199003070022", "王芳"],
  ["110101199003070033", "张伟"],
  ["110101199003070044", "刘洋"],
];

test("the whole day, from an empty site to the refund list", async (t) => {
  const clerk = await site.open(t, "/console/rushes", { as: await site.user("clerk", "operator") });
  const link = (name) => clerk.getByRole("link", { name, exact: true });
  const tab = (name) => clerk.locator(".tabs").getByRole("link", { name }).click();
  const upload = async (file, count) => {
    await clerk.getByLabel("Spreadsheet").setInputFiles(file);
    await clerk.getByRole("button", { name: `Import ${count} row` }).click();
    await clerk.getByText(`Imported ${count} row`).waitFor();
  };
  const path = "/rushes/1";
  let phone;
  let others;

  await t.test("the clerk is led from a draft to a published rush", async () => {
    await link("New rush").click();
    await clerk.getByLabel("Title").fill("March plate release");
    await clerk.getByRole("radio", { name: /^Anyone with the link/ }).check();
    await clerk.getByText("A guest is only a browser.").waitFor();
    await inspect(clerk, "create");
    await clerk.getByRole("radio", { name: /^A roster/ }).check();
    await clerk.getByLabel("Check against bots").selectOption("None");
    await clerk.getByLabel("Opens").fill("2099-03-01T10:00");
    await clerk.getByLabel("A clerk reviews each claim").check();
    await button(clerk, "Create the draft").click();
    await link("Import plates").waitFor();
    await inspect(clerk, "steps");

    await link("Import plates").click();
    await clerk.getByLabel("Spreadsheet").setInputFiles(csv("plate", PLATES, PLATES[0]));
    await clerk.getByText(`${PLATES[0]} repeats row 2.`).waitFor();
    await upload(csv("plate", PLATES), 10);
    await link("Go to the next step").click();
    await link("Import people").click();
    await heading(clerk, "Add people").waitFor();
    await upload(csv("id,name", PEOPLE.map(String)), 4);
    await row(clerk, "李明").waitFor();
    await inspect(clerk, "roster");
    await link("Go to the next step").click();
    await button(clerk, "Publish now").click();
    await agree(clerk, "Publish");
    await clerk.getByText("Opens in").waitFor();
    await clerk.getByText("Phones cannot reach this address.").waitFor();
  });

  await t.test("a claimant enters with a code, and sees the opening arrive", async () => {
    const { people } = await site.api("GET", `${path}/roster`);
    others = await Promise.all(
      people.slice(1).map(async ({ person, code }) => {
        const guest = await site.guest();
        await site.api("POST", `${path}/entries`, { person, code }, guest);
        return guest;
      }),
    );
    phone = await site.open(t, path, { size: "phone" });
    await phone.getByLabel("Your ID").fill(people[0].person);
    await phone.getByLabel("Access code").fill("WRONG-CODE");
    await button(phone, "Enter").tap();
    await phone.getByText("That ID and access code do not match.").waitFor();
    await inspect(phone, "roster-form");
    await phone.getByLabel("Access code").fill(people[0].code);
    await button(phone, "Enter").tap();
    await phone.getByText("Entered as 李明").waitFor();
    await clerk.getByText("1 page is watching live").waitFor();

    await tab("Settings");
    await clerk.getByLabel("Opens").fill("");
    await button(clerk, "Save").click();
    await phone.getByText("Claim a plate", { exact: true }).first().waitFor();
    await button(clerk, "Pause").click();
    await phone.getByText("Stay here. Holds keep running.").waitFor();
    assert(await button(phone, `Claim ${PLATES[0]}`).isDisabled());
    await untilSettled(clerk);
    await press(clerk, "Resume");
    await phone.getByText("First come, first served.").waitFor();
    await inspect(phone, "phone");
  });

  await t.test("a rejection tells the holder why, and approval starts the clock", async () => {
    await tab("Review");
    await button(phone, `Claim ${PLATES[0]}`).tap();
    await heading(phone, "Yours, pending review").waitFor();
    assert.equal(await statusCard(phone).getByRole("timer").count(), 0);
    await button(clerk, "Take the next case").click();
    await row(clerk, PLATES[0]).getByText("clerk").waitFor();
    await inspect(clerk, "review");
    await button(clerk, "Reject…").click();
    await clerk.getByLabel("Reason").fill("The <b>photo</b> is missing");
    await agree(clerk, "Reject");
    await statusCard(phone).getByText("Reason: The <b>photo</b> is missing").waitFor();

    await button(phone, `Claim ${PLATES[3]}`).tap();
    await heading(phone, "Yours, pending review").waitFor();
    for (const [i, guest] of others.entries()) {
      await site.api("POST", `${path}/claims`, { plate: PLATES[4 + i] }, guest);
    }
    await clerk.mouse.move(0, 0);
    await row(clerk, PLATES[6]).waitFor();
    await button(clerk, "Select all").click();
    await button(clerk, "Approve selected").click();
    await agree(clerk, "Approve");
    await statusCard(phone).getByText("Pay under hold number 2").waitFor();
    await inspect(phone, "held");
    await assertLight(phone);
  });

  await t.test("holds are extended, paid by hand and from a sheet, and cancelled", async () => {
    await tab("Holds");
    await button(clerk, "Extend all holds").click();
    await clerk.getByLabel("Extend by", { exact: true }).fill("30");
    await agree(clerk, "Extend");
    await statusCard(phone).getByRole("timer").filter({ hasText: /^4\d:/ }).waitFor();
    await button(clerk, `Deposit… ${PLATES[4]}`).click();
    await clerk.getByLabel("Payment reference").fill("BANK-0003");
    await agree(clerk, "Record the deposit");
    await row(clerk, PLATES[4]).getByText("BANK-0003").waitFor();
    await inspect(clerk, "holds");
    await button(clerk, `Cancel… ${PLATES[4]}`).click();
    await agree(clerk, "Cancel the sale");
    await button(phone, `Claim ${PLATES[4]}`).waitFor();

    await tab("Deposits");
    await heading(clerk, "Record a deposit").waitFor();
    await clerk.getByLabel("Hold number").fill("2");
    await clerk.getByLabel("Payment reference").fill("BANK-0002");
    await button(clerk, "Find the hold").click();
    await heading(clerk, `Deposit from 李明 for ${PLATES[3]}`).waitFor();
    await agree(clerk, "Record the deposit");
    await heading(phone, "It is yours").waitFor();
    await upload(csv("hold_id,reference", "4,BANK-0004", "2,BANK-0099"), 2);
    await clerk.getByText("Sold: 1. Sold late: 0. To refund: 1.").waitFor();
    await clerk.mouse.move(0, 0);
    await row(clerk, "BANK-0099").getByText("It was already paid for").waitFor();
    await row(clerk, "BANK-0003").getByText("The sale was cancelled").waitFor();
    await inspect(clerk, "deposits");
  });

  await t.test("the clerk closes, and can account for everything", async () => {
    await row(clerk, "BANK-0099").getByRole("link", { name: "李明" }).click();
    await row(clerk, "Rejected").getByText("The <b>photo</b> is missing").waitFor();
    assert.equal(await row(clerk, "王芳").count(), 0);
    await inspect(clerk, "history");

    await button(clerk, "Close the rush").click();
    await agree(clerk, "Close the rush");
    await phone.getByText("Holds can still be made final.").waitFor();
    await tab("Dashboard");
    await eventually(async () => {
      const counts = await clerk.locator(".stat b").allTextContents();
      assert.deepEqual(counts, ["7", "1", "2", "0", "0", "2"]);
    });
    await clerk.locator(".plot svg").first().waitFor();
    await inspect(clerk, "overview");
    const download = clerk.waitForEvent("download");
    await link("Export CSV: Holds and sales").click();
    const exported = await readFile(await (await download).path(), "utf8");
    assert.match(exported, new RegExp(`${PLATES[3]}.*李明.*sold.*BANK-0002`));

    await tab("Audit log");
    await row(clerk, "Approved #2, #3, #4, #5").getByText("clerk").waitFor();
    await row(clerk, "Extended all holds by 30 minutes").waitFor();
    await row(clerk, "Recorded payments from a sheet: 2").waitFor();
    assert.doesNotMatch(await clerk.getByRole("table").innerText(), /[a-z]_[a-z]|undefined/);
    await inspect(clerk, "audit");
  });
});
