// The real program, in a home of its own, and the real browser.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const examples = fileURLToPath(new URL("../../examples", import.meta.url));

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM || candidates.find(existsSync);
  assert.ok(found, "install chromium, or set CHROMIUM to its path");
  return found;
}

export function launchBrowser() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}

/** Starts `sleuth serve` among the examples, until the test ends. */
export async function serve(test, args = [], env = {}) {
  const home = await mkdtemp(join(tmpdir(), "sleuth-test-"));
  const server = spawn(process.env.SLEUTH, ["serve", "--port", "0", "--no-open", ...args], {
    cwd: examples,
    env: { PATH: "/usr/bin:/bin", HOME: home, TMPDIR: home, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let errors = "";
  server.stderr.on("data", (text) => {
    errors += text;
  });
  const ended = once(server, "close");
  const stop = () => {
    server.kill("SIGINT");
    return ended;
  };
  test.after(async () => {
    await stop();
    await rm(home, { recursive: true, force: true });
  });
  for await (const address of createInterface(server.stdout)) {
    server.stdout.resume();
    return { address, stop };
  }
  await ended;
  throw new Error(`sleuth did not start: ${errors}`);
}

/** The test fails if the page throws, breaks its content security policy or asks another host for anything. */
export async function open(test, browser, address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
      faults.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(address).origin) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  await page.locator("main").waitFor();
  return page;
}

/** Drops `{name: text}` on the page. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((given) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(given)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("main", "dragenter", { dataTransfer });
  await page.getByText("Drop to add to the notebook").waitFor();
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Returns the new turn as soon as it has begun. */
export async function begin(page, question) {
  const turn = page.locator(".turn").nth(await page.locator(".turn").count());
  await page.getByRole("button", { name: "Ask", exact: true }).waitFor();
  await page.getByRole("textbox", { name: "Question" }).fill(question);
  await page.keyboard.press("Enter");
  await turn.waitFor({ state: "attached" });
  return turn;
}

export async function finished(turn) {
  await turn.and(turn.page().locator("[aria-busy=false]")).waitFor({ state: "attached" });
  return turn;
}

export const ask = async (page, question) => finished(await begin(page, question));

/** What clicking the button called `name` downloads. */
export async function downloaded(within, name) {
  const [download] = await Promise.all([
    within.page().waitForEvent("download"),
    within.getByRole("button", { name, exact: true }).click(),
  ]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
}
