// A scripted model on a loopback port, which speaks Ollama's protocol.
import { EventEmitter, on, once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

/** `next()` waits for a request, which stays open until the test answers it. */
export async function scriptedModel(test) {
  const arrivals = new EventEmitter();
  const queue = on(arrivals, "request");
  const server = createServer(async (request, response) => {
    const send = (event) => response.write(`${JSON.stringify(event)}\n`);
    const end = (event) => response.end(`${JSON.stringify(event)}\n`);
    arrivals.emit("request", {
      closed: once(response, "close"),
      body: await text(request),
      send,
      end,
      think: (thinking) => send({ message: { thinking } }),
      reply: (reply) =>
        end({
          message: { content: JSON.stringify(reply) },
          done: true,
          done_reason: "stop",
          prompt_eval_count: 1200,
          eval_count: 80,
        }),
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  test.after(stop);
  const address = `127.0.0.1:${server.address().port}`;
  return { address, stop, next: async () => (await queue.next()).value[0] };
}

/** Settings under which the local model is not downloaded, and its `ollama` is a script that announces `model`. */
export async function asLocalModel(test, model) {
  const folder = await mkdtemp(join(tmpdir(), "sleuth-test-"));
  test.after(() => rm(folder, { recursive: true, force: true }));
  const script = `#!/bin/sh\necho 'msg="Listening on ${model.address} (version 0)"' >&2\nexec sleep 600\n`;
  await writeFile(join(folder, "ollama"), script, { mode: 0o700 });
  const store = async () => {
    const manifests = join(folder, "manifests/registry.ollama.ai/library/scripted");
    await Promise.all([mkdir(manifests, { recursive: true }), mkdir(join(folder, "blobs"), { recursive: true })]);
    await writeFile(join(folder, "blobs/sha256-00"), "weights");
    const layers = [{ mediaType: "application/vnd.ollama.image.model", digest: "sha256:00", size: 7 }];
    await writeFile(join(manifests, "70b"), JSON.stringify({ layers }));
  };
  const env = {
    PATH: `${folder}:/usr/bin:/bin`,
    OLLAMA_MODELS: folder,
    SLEUTH_LOCAL_MODEL: "scripted:70b",
    SLEUTH_LOCAL_IDLE: "1",
  };
  return { env, store };
}
