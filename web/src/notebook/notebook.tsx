// The right pane: the tables, the work behind each answer, and what it all took.
import { chooseFiles } from "../files";
import { Button } from "../parts/button";
import { useFollowing } from "../parts/follow";
import type { ServerState } from "../protocol";
import type { State } from "../store";
import { counted } from "../words";
import { ReadingMenu } from "./reading";
import { TableCard } from "./table";
import { spending, WorkOf } from "./work";

export function Notebook({ state, server }: { state: State; server: ServerState }) {
  const { entries, newTable, stopAsking } = state;
  const pane = useFollowing(state);
  return (
    <section class="notebook" aria-label="Notebook">
      <div class="scroller" ref={pane}>
        <div class="cells">
          <header data-part="files">
            <h2 class="eyebrow">Data</h2>
            <ReadingMenu reading={server.reading} />
            <Button icon="plus" label="Add files" onClick={chooseFiles} />
          </header>
          {server.tables.map((table) => (
            <TableCard key={`${server.edition} ${table.name}`} table={table} isNew={table.name === newTable} />
          ))}
          {server.tables.length === 0 && <p class="placeholder">Drop a file anywhere to go on.</p>}
          <header>
            <h2 class="eyebrow">Work</h2>
          </header>
          {entries.map((entry, i) => (
            <WorkOf key={entry.key} entry={entry} place={i + 1} isBusy={!!stopAsking} />
          ))}
          {entries.length === 0 && <p class="placeholder">Each query appears here with its result, as it runs.</p>}
        </div>
      </div>
      {entries.length > 0 && (
        <footer class="totals">
          <strong>{counted(entries.length, "question")}</strong>
          {spending(entries)}
        </footer>
      )}
    </section>
  );
}
