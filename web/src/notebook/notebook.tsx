// The right pane: the tables, the work behind each answer, and what it all took.
import { chooseFiles } from "../files";
import { Button } from "../parts/button";
import { useFollowing } from "../parts/follow";
import type { ServerState } from "../protocol";
import type { State } from "../store";
import { counted } from "../words";
import { TableCard } from "./table";
import { spending, WorkOf } from "./work";

export function Notebook({ state: { entries, edition, stopAsking }, server }: { state: State; server: ServerState }) {
  const pane = useFollowing(entries);
  return (
    <section class="notebook" aria-label="Notebook">
      <div class="scroller" ref={pane}>
        <div class="cells">
          <header>
            <h2 class="eyebrow">Data</h2>
            <Button icon="plus" label="Add files" onClick={chooseFiles} />
          </header>
          {server.tables.map((table, i) => (
            <TableCard key={`${edition} ${table.name}`} table={table} startsOpen={i === 0 && entries.length === 0} />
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
