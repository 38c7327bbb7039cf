import assert from "node:assert/strict";
import { after, test } from "node:test";

import { ask, begin, finished, launchBrowser, open, serve } from "./harness.mjs";
import { asLocalModel, scriptedModel } from "./model.mjs";

const browser = await launchBrowser();
after(() => browser.close());

async function openWithModel(t, ...args) {
  const model = await scriptedModel(t);
  const { address } = await serve(t, ["subscriptions.csv", "--model", "ollama:scripted:70b", ...args], {
    OLLAMA_HOST: model.address,
  });
  return { model, page: await open(t, browser, address) };
}

test("thinking and queries show as they happen, and the chart has its highlight and marker", async (t) => {
  const { model, page } = await openWithModel(t, "--share", "rows");
  const turn = await begin(page, "When did the price change hurt Plus?");
  const first = await model.next();
  first.think("<i>Cancellations</i> over ");
  first.think("subscribers.");
  await page.getByText("<i>Cancellations</i> over subscribers.").waitFor();
  const sql = "SELECT month, plan, cancellations / subscribers_start AS churn_rate FROM subscriptions ORDER BY 3 DESC";
  first.reply({ status: "look", steps: [{ sql, purpose: "churn" }] });

  const second = await model.next();
  await page.getByText("First 50 of 72 rows").waitFor();
  assert.equal(await turn.locator(".sentence").count(), 0);
  const markers = [{ x: "2026-04-01", label: "Price change" }];
  const chart = { kind: "line", x: "month", y: ["churn_rate"], series: "plan", highlight: "Plus", markers };
  second.reply({ status: "answer", answer_step: 1, sentence: "{plan} peaked at {churn_rate}.", chart });

  await finished(turn);
  assert.equal(await turn.locator(".sentence").textContent(), "Plus peaked at 7.0%.");
  assert.match(await turn.getByRole("list", { name: "Key findings" }).textContent(), /Plus.*7\.0%/);
  assert.match(await turn.locator(".byline").textContent(), /^Answered by ollama:scripted:70b/);
  const strokes = await turn
    .locator("[aria-label=line] path")
    .evaluateAll((all) => all.map((one) => one.getAttribute("stroke")));
  assert.deepEqual(
    strokes.map((stroke) => stroke.includes("faded")),
    [true, true, false],
  );
  assert.equal(await turn.locator(".legend .highlighted").textContent(), "Plus");
  assert.match(await turn.locator(".picture svg").textContent(), /0%2%4%6%8%.*Price change/);
  assert.match(await page.locator(".totals").textContent(), /2,400 tokens in, 160 out/);
});

test("Stop, a reload and closing the page each end the model's request", async (t) => {
  const { model, page } = await openWithModel(t);
  const leaveBy = async (action) => {
    await begin(page, "Anything odd?");
    const request = await model.next();
    await action();
    await request.closed;
  };
  await leaveBy(() => page.getByRole("button", { name: "Stop" }).click());
  await page.locator(".turn").getByText("Stopped.").waitFor();
  await leaveBy(() => page.reload());
  await page.locator(".turn").nth(1).getByText("Stopped.").waitFor();
  await leaveBy(() => page.close());
});

test("the switch changes what the model is sent", async (t) => {
  const { model, page } = await openWithModel(t);
  const sent = async () => {
    const turn = await begin(page, "Anything odd?");
    const request = await model.next();
    request.reply({ status: "cannot_answer" });
    await finished(turn);
    return request.body;
  };
  assert.match(await sent(), /Basic/);
  await page.getByRole("button", { name: /sees summaries/ }).click();
  await page.getByRole("radio", { name: /Column names/ }).click();
  await page.getByRole("button", { name: /sees column names/ }).click();
  assert.doesNotMatch(await sent(), /Basic/);
});

test("a model that is down is named, with the remedy", async (t) => {
  const { model, page } = await openWithModel(t);
  model.stop();
  const turn = await ask(page, "Anything odd?");
  assert.match(await turn.textContent(), new RegExp(`Cannot reach ${model.address}.*ollama serve`));
  await turn.getByRole("button", { name: "Try again" }).click();
  await page.locator(".turn").nth(1).getByText("Cannot reach").waitFor();
});

test("a declined question offers near ones, and the local model, which then answers it", async (t) => {
  const model = await scriptedModel(t);
  const local = await asLocalModel(t, model);
  const page = await open(t, browser, (await serve(t, ["subscriptions.csv"], local.env)).address);
  const declined = await ask(page, "Pray tell the total cancellations, forsooth");
  assert.match(await declined.locator(".callout").textContent(), /forsooth/);
  assert.ok((await declined.getByRole("list", { name: "Suggested questions" }).getByRole("button").count()) > 0);

  await declined.getByRole("button", { name: "Download the model" }).click();
  const pull = await model.next();
  pull.send({ status: "pulling", digest: "sha256:00", completed: 2e6, total: 8e6 });
  await declined.getByText("2 MB of 8 MB").waitFor();
  await local.store();
  pull.end({ status: "success" });

  (await model.next()).reply({ sql: "SELECT sum(cancellations) AS cancellations FROM subscriptions" });
  await page.getByText(/^Answered by .*scripted/).waitFor();
  await page.getByRole("button", { name: /scripted.*sees some rows/ }).waitFor();
});
