// One question, as its events so far describe it.
import type { Answer, AskEvent, Chart, Failure, Result, Usage } from "./protocol";

export interface Step {
  kind: "step";
  number: number;
  sql: string;
  result?: Result;
  wasReplaced?: boolean;
}

export type Work = Step | { kind: "thinking"; text: string } | { kind: "request"; model: string; text: string };

export interface Entry {
  /** Stays the same from before the server has given an id. */
  key: number;
  id: number;
  text: string;
  isSql: boolean;
  /** What is being done, until it has ended. */
  status?: string;
  work: Work[];
  usage: Usage[];
  answer?: Answer;
  chart?: Chart;
  failure?: Failure;
  seconds?: number;
}

let lastKey = 0;

export function newEntry(text: string, isSql: boolean): Entry {
  return { key: ++lastKey, id: 0, text, isSql, status: "reading the question", work: [], usage: [] };
}

function withThinking(work: Work[], text: string): Work[] {
  const last = work.at(-1);
  if (last?.kind !== "thinking") return [...work, { kind: "thinking", text }];
  return work.with(-1, { kind: "thinking", text: last.text + text });
}

function withStep(work: Work[], number: number, sql: string): Work[] {
  const earlier = work.map((one) =>
    one.kind === "step" && one.number >= number ? { ...one, wasReplaced: true } : one,
  );
  return [...earlier, { kind: "step", number, sql }];
}

function withResult(work: Work[], result: Result): Work[] {
  const step: Step = { kind: "step", number: result.number, sql: result.sql, result };
  return work.at(-1)?.kind === "step" ? work.with(-1, step) : [...work, step];
}

export function withEvent(entry: Entry, event: AskEvent): Entry {
  switch (event.type) {
    case "asked":
      return { ...entry, id: event.id, text: event.text, isSql: event.is_sql };
    case "status":
      return { ...entry, status: event.text };
    case "request":
      return { ...entry, status: `asking ${event.model}`, work: [...entry.work, { kind: "request", ...event }] };
    case "thinking":
      return { ...entry, status: "thinking", work: withThinking(entry.work, event.text) };
    case "usage":
      return { ...entry, usage: [...entry.usage, event] };
    case "step":
      return { ...entry, status: "running the query", work: withStep(entry.work, event.number, event.sql) };
    case "result":
      return { ...entry, work: withResult(entry.work, event) };
    case "text":
      return { ...entry, answer: event };
    case "chart":
      return { ...entry, chart: event.chart };
    case "done":
      return { ...entry, status: undefined, seconds: event.seconds };
    case "error":
      return { ...entry, status: undefined, seconds: event.seconds, failure: event };
  }
}

/** An entry from before the page was loaded. Leaving the page stopped it, if it had not ended. */
export function restored(events: AskEvent[]): Entry {
  const entry = events.reduce(withEvent, newEntry("", false));
  if (!entry.status) return entry;
  return withEvent(entry, { type: "error", fault: "cancelled", error: "stopped", hint: "", suggestions: [] });
}

export function answeringResult(entry: Entry): Result | undefined {
  const steps = entry.work.filter((one) => one.kind === "step");
  return steps.findLast((step) => step.number === entry.answer?.answer_step)?.result;
}
