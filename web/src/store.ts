// Everything that the page shows. The actions change it, and the page is drawn from it.
import type { Entry } from "./entry";
import type { Failure, Progress, ServerState } from "./protocol";

export interface Notice {
  title: string;
  failure: Failure;
}

export interface Transfer extends Progress {
  cancel: () => void;
}

export interface State {
  server?: ServerState;
  /** Why there is no `server`. */
  outage?: Failure;
  /** The table to show, from when the files change until the next question. */
  newTable?: string;
  entries: Entry[];
  notices: Notice[];
  stopAsking?: () => void;
  fileTransfer?: Transfer;
  modelTransfer?: Transfer;
  /** The one that a narrow screen shows. */
  pane: "conversation" | "notebook";
}

export let state: State = { entries: [], notices: [], pane: "conversation" };

let draw = () => {};
let isDrawDue = false;

export function onChange(listener: () => void) {
  draw = listener;
}

export function update(change: Partial<State>) {
  state = { ...state, ...change };
  if (isDrawDue) return;
  isDrawDue = true;
  requestAnimationFrame(() => {
    isDrawDue = false;
    draw();
  });
}

export function notify(title: string, failure: Failure) {
  if (failure.fault !== "cancelled") update({ notices: [...state.notices, { title, failure }] });
}
