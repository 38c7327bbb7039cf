// What the user can do.
import { call, failureOf, fetchFile, Problem, stream, upload } from "./api";
import { newEntry, restored, withEvent } from "./entry";
import type { AskEvent, Progress, Reading, ServerState, Share, TransferEvent } from "./protocol";
import { notify, state, update } from "./store";
import { bytes } from "./words";

/** Runs `action`, and turns its failure into a notice. */
export async function attempt(title: string, action: () => Promise<void>) {
  try {
    await action();
  } catch (thrown) {
    notify(title, failureOf(thrown));
  }
}

export async function start() {
  try {
    const server = await call<ServerState>("state");
    const entries = server.entries.map(restored);
    update({ server, entries, newTable: entries.length === 0 ? server.tables[0]?.name : undefined });
  } catch (thrown) {
    update({ outage: failureOf(thrown) });
  }
}

/** `after` is the id of the entry to follow up, if not the newest. */
export async function ask(text: string, isSql = false, after?: number) {
  if (state.stopAsking) return;
  const asking = new AbortController();
  let entry = newEntry(text, isSql);
  update({ entries: [...state.entries, entry], newTable: undefined, stopAsking: () => asking.abort() });
  const apply = (event: AskEvent) => {
    entry = withEvent(entry, event);
    update({ entries: state.entries.map((one) => (one.key === entry.key ? entry : one)) });
  };
  try {
    for await (const event of stream<AskEvent>(
      "ask",
      isSql ? { sql: text } : { question: text, after },
      asking.signal,
    )) {
      apply(event);
    }
  } catch (thrown) {
    if (entry.status) apply({ type: "error", ...failureOf(thrown) });
  }
  update({ stopAsking: undefined });
}

async function follow(name: string, given: object, signal: AbortSignal, show: (progress: Progress) => void) {
  for await (const event of stream<TransferEvent>(name, given, signal)) {
    if (event.type === "progress") show(event);
    if (event.type === "refused") notify(`${event.file} could not be read`, event);
    if (event.type === "error") throw new Problem(event.error, event.hint);
  }
}

type Change = (signal: AbortSignal, show: (progress: Progress) => void) => Promise<object | undefined>;

async function showFiles() {
  const before = state.server;
  const server = await call<ServerState>("state");
  if (server.edition === before?.edition) return;
  const added = server.tables.find(({ file }) => !before?.tables.some((table) => table.file === file));
  const shown = server.tables.find(({ name }) => name === state.newTable);
  update({ server, newTable: (added ?? shown ?? server.tables[0])?.name });
}

let lastChange = Promise.resolve();

/** Files that are dropped while others are on their way wait their turn. */
function changeFiles(prepare: Change) {
  update({ notices: [] });
  lastChange = lastChange.then(async () => {
    const changing = new AbortController();
    const show = (progress: Progress) => update({ fileTransfer: { ...progress, cancel: () => changing.abort() } });
    await attempt("The files could not be opened", async () => {
      const change = await prepare(changing.signal, show);
      if (!change) return;
      show({ label: "Reading", done: 0, total: 0 });
      await follow("files", change, changing.signal, (read) => show({ ...read, label: `Reading ${read.label}` }));
    });
    // A change that was cancelled may have been made by then.
    await attempt("The files could not be listed", showFiles);
    update({ fileTransfer: undefined });
  });
}

export function addFiles(files: File[]) {
  const most = state.server?.most_upload_bytes ?? 0;
  changeFiles(async (signal, show) => {
    const add: number[] = [];
    for (const file of files) {
      await attempt(`${file.name} could not be added`, async () => {
        // A browser would send all of it before it heard the server's refusal.
        if (file.size > most) {
          throw new Problem(`it is over ${bytes(most)}`, "name it on the command line instead: `sleuth serve FILE`");
        }
        const onSent = (done: number) => show({ label: `Copying ${file.name}`, done, total: file.size });
        onSent(0);
        add.push(await upload(file, onSent, signal));
      });
    }
    return add.length > 0 ? { add } : undefined;
  });
}

export const openSample = (sample: string) => changeFiles(async () => ({ sample }));
export const changeReading = (reading: Reading) => changeFiles(async () => ({ reading }));
export const removeFile = (remove: string) => changeFiles(async () => ({ remove }));

export async function downloadModelAndAsk(question: string) {
  const pulling = new AbortController();
  const show = (progress: Progress) => update({ modelTransfer: { ...progress, cancel: () => pulling.abort() } });
  show({ label: "starting", done: 0, total: 0 });
  await attempt("The model could not be downloaded", async () => {
    await follow("pull", {}, pulling.signal, show);
    update({ server: await call("state") });
    void ask(question);
  });
  update({ modelTransfer: undefined });
}

export const setShare = (level: Share) =>
  attempt("The setting could not be changed", async () => update({ server: await call("share", { level }) }));

export const startOver = () =>
  attempt("The conversation could not be cleared", async () => {
    state.stopAsking?.();
    const server = await call<ServerState>("clear");
    update({ server, entries: [], newTable: server.tables[0]?.name });
  });

export function save(content: Blob, name: string) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const download = (callName: string, given: object, fileName: string) =>
  attempt(`${fileName} could not be made`, async () => save(await fetchFile(callName, given), fileName));
