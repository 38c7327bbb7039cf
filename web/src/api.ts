// The calls to the server.
import type { Failure } from "./protocol";

export class Problem extends Error {
  constructor(
    cause: string,
    readonly hint: string,
  ) {
    super(cause);
  }
}

const unreachable = () => new Problem("sleuth is not answering", "check that `sleuth serve` is still running");

export function failureOf(thrown: unknown): Failure {
  if (thrown instanceof DOMException && thrown.name === "AbortError") {
    return { fault: "cancelled", error: "stopped", hint: "", suggestions: [] };
  }
  const problem = thrown instanceof Problem ? thrown : unreachable();
  return { fault: "failed", error: problem.message, hint: problem.hint, suggestions: [] };
}

/** Moves the key out of the address bar, where a screenshot would show it, to where a reload finds it. */
export function takeKey() {
  if (!location.hash) return;
  localStorage.setItem("key", location.hash.slice(1));
  history.replaceState(null, "", "/");
}

const authorization = () => `Bearer ${localStorage.getItem("key")}`;

function refusal(status: number, body: string): Problem {
  if (status === 401) {
    return new Problem("this page lacks the notebook's key", "open the whole address that `sleuth serve` printed");
  }
  const failure: Failure = JSON.parse(body);
  return new Problem(failure.error, failure.hint);
}

async function post(name: string, given: object, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { Authorization: authorization(), "Content-Type": "application/json" },
    body: JSON.stringify(given),
    signal,
  });
  if (!response.ok) throw refusal(response.status, await response.text());
  return response;
}

export async function call<Reply>(name: string, given: object = {}, signal?: AbortSignal): Promise<Reply> {
  return (await post(name, given, signal)).json();
}

export async function fetchFile(name: string, given: object = {}): Promise<Blob> {
  return (await post(name, given)).blob();
}

/** Server-sent events, read with fetch: EventSource can send no key, and would ask again after a break. */
export async function* stream<Event>(name: string, given: object, signal: AbortSignal): AsyncGenerator<Event> {
  const reader = (await post(name, given, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader?.read(); piece?.value !== undefined; piece = await reader?.read()) {
    const messages = (unfinished + piece.value).split("\n\n");
    unfinished = messages.pop() ?? "";
    for (const message of messages) yield JSON.parse(message.slice("data: ".length));
  }
}

/** Returns the upload's id. Only XMLHttpRequest tells how much has been sent. */
export function upload(file: File, onSent: (bytes: number) => void, signal: AbortSignal): Promise<number> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open("POST", `/api/upload?name=${encodeURIComponent(file.name.toWellFormed())}`);
    request.setRequestHeader("Authorization", authorization());
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.upload.onprogress = (event) => onSent(event.loaded);
    request.onload = () =>
      request.status === 200
        ? resolve(JSON.parse(request.responseText).id)
        : reject(refusal(request.status, request.responseText));
    request.onerror = () =>
      reject(new Problem("it could not be sent", "drop files, not folders, and check that `sleuth serve` is running"));
    request.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
