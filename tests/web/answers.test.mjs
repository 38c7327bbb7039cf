import assert from "node:assert/strict";
import { after, test } from "node:test";

import { ask, downloaded, drop, finished, launchBrowser, open, serve } from "./harness.mjs";

const browser = await launchBrowser();
after(() => browser.close());

/** Order N has the amount 10 N, so North, with the even ones, has 36,600 and South 36,000. */
async function openOrders(t, options) {
  const server = await serve(t);
  const page = await open(t, browser, server.address, options);
  const rows = Array.from(
    { length: 120 },
    (_, i) => `${i % 2 ? "North" : "South"},${i < 60 ? "Tea" : "Coffee"},$${10 * (i + 1)}\n`,
  );
  await drop(page, { "orders.csv": `region,product,amount\n${rows.join("")}` });
  await page.getByRole("list", { name: "Suggested questions" }).waitFor();
  return { page, server };
}

async function runEdited(page, sql) {
  const turn = page.locator(".turn").nth(await page.locator(".turn").count());
  await page.getByRole("button", { name: "Edit" }).last().click();
  await page.getByRole("textbox", { name: "SQL" }).fill(sql);
  await page.keyboard.press("Control+Enter");
  return finished(turn);
}

const cells = (within) => within.getByRole("cell").allTextContents();

test("an answer has its source, chart, tool tip, query and downloads", async (t) => {
  const { page } = await openOrders(t);
  const turn = await ask(page, "total amount by region");
  assert.match(await turn.locator(".byline").textContent(), /^Answered by the built-in planner/);
  const chart = turn.getByRole("img", { name: "Total amount by region" });
  await chart.getByText("$20K").waitFor();
  await chart.locator("[aria-label=rect] > *").last().hover();
  await chart
    .locator("[aria-label=tip]")
    .getByText(/total amount \$36,000/)
    .waitFor();

  const work = page.locator(".work");
  assert.match(await work.locator(".sql").textContent(), /sum\(amount\)/);
  assert.deepEqual(await cells(work), ["North", "$36,600", "South", "$36,000"]);
  assert.deepEqual(await downloaded(work, "CSV"), {
    name: "total-amount-by-region.csv",
    text: "region,total_amount\nNorth,36600\nSouth,36000\n",
  });
  const { text: svg } = await downloaded(turn, "SVG");
  assert.match(svg, /^<svg xmlns=.*Total amount by region.*North/s);
  assert.doesNotMatch(svg, /var\(/);
  assert.match((await downloaded(page.getByRole("banner"), "Report")).text, /# total amount by region/);
});

test("a reload keeps the conversation and its context, until it is started over", async (t) => {
  const { page } = await openOrders(t);
  const turn = await ask(page, "total amount by region");
  await turn.locator(".suggestions").waitFor();
  const before = await turn.textContent();
  await page.reload();
  await page.locator(".picture svg").waitFor();
  await turn.locator(".suggestions").waitFor();
  assert.equal(await page.locator(".turn").textContent(), before);
  await ask(page, "only Tea");
  assert.deepEqual(await cells(page.locator(".work").last()), ["North", "$9,300", "South", "$9,000"]);

  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Start over" }).click();
  await page.getByText("What would you like to know?").waitFor();
  await page.reload();
  await page.getByText("What would you like to know?").waitFor();
  assert.equal(await page.locator(".turn").count(), 0);
});

test("an edited query runs, and sorting a cut result sorts all of it", async (t) => {
  const { page } = await openOrders(t);
  await ask(page, "total amount by region");
  const short = page.locator(".work").first();
  await short.getByRole("button", { name: "total amount", exact: true }).dblclick();
  await short.locator("[aria-sort=ascending]").waitFor();
  assert.deepEqual(await cells(short), ["South", "$36,000", "North", "$36,600"]);

  const wrong = await runEdited(page, "SELECT amonut FROM orders");
  assert.match(await wrong.locator(".callout").textContent(), /amonut.*amount/s);
  await runEdited(page, "SELECT amount FROM orders ORDER BY amount -- smallest first");
  const long = page.locator(".work").last();
  await long.getByText("First 50 of 120 rows").waitFor();
  await long.getByRole("button", { name: "amount", exact: true }).click();
  await long.locator("[aria-sort=descending]").waitFor();
  assert.equal((await cells(long))[0], "$1,200");
  assert.equal((await downloaded(long, "CSV")).text.trim().split("\n").length, 121);
});

test("it works by keyboard alone, in the dark, at a phone's width", async (t) => {
  const { page } = await openOrders(t, { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  const pressOn = async (button) => {
    for (let tabs = 0; !(await button.evaluate((element) => element === document.activeElement)); ++tabs) {
      assert.ok(tabs < 40, "Tab never reaches it");
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  const overflows = () =>
    page.locator("html, .scroller").evaluateAll((all) => all.some((one) => one.scrollWidth > one.clientWidth));
  const background = () => page.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor);

  await pressOn(page.getByRole("list", { name: "Suggested questions" }).getByRole("button").first());
  await page.locator(".picture svg").waitFor();
  assert.equal(await overflows(), false);
  await pressOn(page.getByRole("button", { name: "Show the work" }));
  await page.locator(".work .sql").waitFor();
  assert.equal(await overflows(), false);
  assert.equal(await background(), "rgb(20, 22, 23)");
  await pressOn(page.getByRole("button", { name: "Switch between light and dark" }));
  assert.equal(await background(), "rgb(253, 253, 252)");
});

test("each answer keeps its suggestions, which follow that answer and not the newest", async (t) => {
  const { page } = await openOrders(t);
  await ask(page, "total amount by region");
  await ask(page, "how many orders by region");
  await page.reload();
  await page.locator(".turn").first().getByRole("button", { name: "By product instead" }).click();
  const turn = await finished(page.locator(".turn").nth(2));
  assert.match(await turn.locator(".byline").textContent(), /Total amount by product/);

  await drop(page, { "more.csv": "n\n1\n" });
  await page.locator(".opening").getByRole("list").waitFor();
  await page.locator(".turn .suggestions").first().waitFor({ state: "detached" });
});

test("a question after sleuth has ended says so", async (t) => {
  const { page, server } = await openOrders(t);
  await server.stop();
  assert.match(await (await ask(page, "total amount")).textContent(), /is not answering/);
});
