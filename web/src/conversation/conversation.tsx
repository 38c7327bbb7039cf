// The left pane: questions and their answers.
import { useFollowing } from "../parts/follow";
import type { ServerState, Table } from "../protocol";
import type { State } from "../store";
import { counted } from "../words";
import { Composer } from "./composer";
import { Suggestions, useSuggestions } from "./suggestions";
import { Turn } from "./turn";

function Opening({ tables, edition }: { tables: Table[]; edition: number }) {
  const suggestions = useSuggestions(edition);
  const names = tables.slice(0, 3).map((table) => table.name);
  if (tables.length > names.length) names.push(counted(tables.length - names.length, "more table"));
  return (
    <div class="opening" data-part="files">
      <h2>What would you like to know?</h2>
      <p class="lead">Ask about {new Intl.ListFormat("en-GB").format(names)} in your own words, or start here.</p>
      <Suggestions questions={suggestions} layout="list" />
    </div>
  );
}

export function Conversation({ state, server }: { state: State; server: ServerState }) {
  const { entries, newTable } = state;
  const pane = useFollowing(state);
  const last = entries.at(-1);
  return (
    <section class="conversation" aria-label="Conversation">
      <h1 class="unseen">Conversation</h1>
      <div class="scroller" ref={pane}>
        <div class="thread">
          {entries.map((entry, i) => (
            <Turn key={entry.key} entry={entry} place={i + 1} isLast={entry === last} state={state} />
          ))}
          {newTable && <Opening tables={server.tables} edition={server.edition} />}
        </div>
      </div>
      <p class="unseen" role="status">
        {last?.status ?? last?.answer?.answer ?? last?.failure?.error}
      </p>
      <Composer hasTables={server.tables.length > 0} isFollowUp={!!last?.answer && !newTable} stop={state.stopAsking} />
    </section>
  );
}
