import { Conversation } from "./conversation/conversation";
import { DropVeil } from "./files";
import { Header } from "./header";
import { Notebook } from "./notebook/notebook";
import { FailureText, Notices } from "./parts/failure";
import { Icon } from "./parts/icon";
import { ProgressBar } from "./parts/progress";
import type { Failure } from "./protocol";
import { type State, update } from "./store";
import { Welcome } from "./welcome";

function Outage({ failure }: { failure: Failure }) {
  return (
    <main class="outage">
      <span class="emblem">
        <Icon name="lock" />
      </span>
      <h1>The notebook cannot be opened</h1>
      <FailureText failure={failure} />
    </main>
  );
}

function PaneSwitch({ pane }: { pane: State["pane"] }) {
  return (
    <nav class="pane-switch" aria-label="Panes">
      <button type="button" aria-pressed={pane === "conversation"} onClick={() => update({ pane: "conversation" })}>
        Conversation
      </button>
      <button type="button" aria-pressed={pane === "notebook"} onClick={() => update({ pane: "notebook" })}>
        Notebook
      </button>
    </nav>
  );
}

export function App({ state }: { state: State }) {
  const { server } = state;
  if (!server) return state.outage ? <Outage failure={state.outage} /> : null;
  const isEmpty = server.tables.length === 0 && state.entries.length === 0;
  return (
    <>
      <Header model={server.model} entries={state.entries} />
      {!isEmpty && <PaneSwitch pane={state.pane} />}
      {isEmpty ? (
        <Welcome server={server} transfer={state.fileTransfer} />
      ) : (
        <main class="panes" data-pane={state.pane}>
          <Conversation state={state} server={server} />
          <Notebook state={state} server={server} />
        </main>
      )}
      <div class="toasts">
        {state.fileTransfer && !isEmpty && (
          <div class="toast">
            <ProgressBar transfer={state.fileTransfer} />
          </div>
        )}
        <Notices notices={state.notices} />
      </div>
      <DropVeil />
    </>
  );
}
