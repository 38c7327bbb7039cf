import assert from "node:assert/strict";
import { after, test } from "node:test";

import { ask, downloaded, drop, launchBrowser, open, serve } from "./harness.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const fruit = "Fruit,Price\napple,$1.50\npear,$2.25\napple,$3.00\n";
const tableNames = (page) => page.locator(".table-card h3 strong").allTextContents();

test("dropped files are previewed, with their reading notes, and can be asked about", async (t) => {
  const page = await open(t, browser, (await serve(t)).address);
  await drop(page, { "Fruit Sales.csv": `${fruit}Total,$6.75\n`, "farms.jsonl": '{"farm": "Hill", "acres": 3}\n' });
  const price = page.getByRole("list", { name: "Columns" }).getByRole("listitem").last();
  assert.equal(await price.textContent(), "pricenumber$1.50 to $3.00");
  assert.equal(await price.getByRole("img").getAttribute("aria-label"), "Rows in equal ranges: 1, 1, 1");
  assert.match(await page.getByRole("list", { name: "How it was read" }).textContent(), /total/i);
  assert.deepEqual(await tableNames(page), ["fruit_sales", "farms"]);

  await page.getByRole("button", { name: "First rows" }).click();
  await page.getByRole("cell", { name: "$2.25" }).waitFor();
  assert.match(await (await ask(page, "total price")).locator(".sentence").textContent(), /\$6\.75/);
});

test("a chosen file takes the sample's place, and can be removed", async (t) => {
  const page = await open(t, browser, (await serve(t)).address);
  await page.getByRole("button", { name: /^Sales/ }).click();
  await page.getByText("1,891 rows").waitFor();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Add files" }).first().click(),
  ]);
  await chooser.setFiles({ name: "fruit.csv", mimeType: "text/csv", buffer: Buffer.from(fruit) });
  await page.getByText("3 rows").waitFor();
  assert.deepEqual(await tableNames(page), ["fruit"]);
  await page.getByRole("button", { name: "Remove file" }).click();
  await page.getByRole("heading", { name: "Ask your data a question" }).waitFor();
});

test("a guess about how to read a file can be overruled", async (t) => {
  const page = await open(t, browser, (await serve(t)).address);
  await drop(page, { "dues.csv": "item,due\nrent,01/02/2024\nfood,03/04/2024\n" });
  await page.getByRole("button", { name: "Reading" }).click();
  await page.getByLabel("Date order").selectOption("Day first");
  await page.getByText("2024-02-01 to 2024-04-03").waitFor();
  await page.getByLabel("Date order").selectOption("Month first");
  await page.getByText("2024-01-02 to 2024-03-04").waitFor();
  await page.getByRole("button", { name: "Reading (1 set)" }).waitFor();
});

test("a bad file is named with its fault, and the good one beside it opens", async (t) => {
  const page = await open(t, browser, (await serve(t)).address);
  await drop(page, { "cut.xlsx": "PK\x03\x04 and no more", "fruit.csv": fruit });
  assert.match(await page.getByRole("alert").textContent(), /^cut\.xlsx could not be readcut\.xlsx is damaged/);
  await page.getByText("3 rows").waitFor();
  await page.getByRole("button", { name: "Dismiss" }).click();
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("markup in names, headers, cells and questions stays text", async (t) => {
  const page = await open(t, browser, (await serve(t)).address);
  const markup = "<b id=injected>bold";
  await drop(page, { [`${markup}.csv`]: `label,amount,${markup}\n${markup},2,x\n=1+1,1,y\n` });
  await page.getByText(`${markup}.csv`).waitFor();
  const turn = await ask(page, "total amount by label");
  await turn.locator(".picture").getByText(markup).waitFor();
  assert.match((await downloaded(turn, "SVG")).text, /&lt;b id=injected&gt;bold/);
  assert.match((await downloaded(page.locator(".work"), "CSV")).text, /^'=1\+1,1$/m);
  assert.equal(await (await ask(page, markup)).locator(".question").textContent(), `2${markup}`);
  assert.equal(await page.locator("#injected").count(), 0);
});

test("a page without the key says so, and one with it keeps the key out of its address", async (t) => {
  const { address } = await serve(t, ["sales.csv"]);
  const page = await open(t, browser, new URL(address).origin);
  await page.getByText("lacks the notebook's key").waitFor();
  await page.goto(address);
  await page.getByText("1,891 rows").waitFor();
  assert.equal(new URL(page.url()).hash, "");
});
