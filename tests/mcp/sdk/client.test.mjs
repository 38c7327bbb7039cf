import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const examples = fileURLToPath(new URL("../../../examples", import.meta.url));
const endless = "SELECT sum(hash(i)) FROM range(1000000000000000) r(i)";

for (const [version, mode] of [
  ["2025-11-25", "legacy"],
  ["2026-07-28", { pin: "2026-07-28" }],
]) {
  test(`the SDK's client speaks ${version} with sleuth`, async (context) => {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    await client.connect(new StdioClientTransport({ command: process.env.SLEUTH, args: ["mcp", "--root", examples] }));
    context.after(() => client.close());
    assert.equal(client.getNegotiatedProtocolVersion(), version);

    const { tools } = await client.listTools();
    assert.equal(tools.length, 9);
    assert.ok(tools.every((tool) => tool.annotations.readOnlyHint));

    const joined = await client.callTool({ name: "describe", arguments: { path: ["sales.csv", "customers.csv"] } });
    assert.equal(joined.structuredContent.joins[0].to, "customers.customer_id");

    const mistyped = await client.callTool({
      name: "distinct",
      arguments: { path: "customers.csv", column: "regoin" },
    });
    assert.equal(mistyped.isError, true);
    assert.equal(mistyped.structuredContent.hint, "did you mean region?");

    const signal = AbortSignal.timeout(200);
    await assert.rejects(
      client.callTool({ name: "query", arguments: { path: "customers.csv", sql: endless } }, { signal }),
    );

    const counted = await client.callTool({
      name: "aggregate",
      arguments: { path: "customers.csv", metrics: ["name:distinct"] },
    });
    assert.deepEqual(counted.structuredContent.rows, [[60]]);
  });
}
