// A table at a glance: its notes, its columns and its first rows.
import { useEffect, useState } from "preact/hooks";
import { removeFile } from "../actions";
import { call, failureOf } from "../api";
import { Button } from "../parts/button";
import { FailureText } from "../parts/failure";
import { GridTable } from "../parts/grid";
import { Icon } from "../parts/icon";
import { Toggle } from "../parts/toggle";
import type { Column, Failure, Preview, Table } from "../protocol";
import { counted, grouped } from "../words";

function Histogram({ column: { bars } }: { column: Column }) {
  const most = Math.max(1, ...bars.map((bar) => bar.count));
  return (
    <span class="histogram" role="img" aria-label={`Rows in equal ranges: ${bars.map((bar) => bar.count).join(", ")}`}>
      {bars.map(({ count }, i) => (
        <i
          key={i}
          title={counted(count, "row")}
          style={{ height: count ? `max(2px, ${(100 * count) / most}%)` : "0" }}
        />
      ))}
    </span>
  );
}

function Shares({ column: { bars }, rows }: { column: Column; rows: number }) {
  if (bars.length === 0) return <span />;
  const labels = bars.map((bar) => `${bar.label}: ${counted(bar.count, "row")}`);
  return (
    <span class="shares" role="img" aria-label={labels.join(", ")}>
      {bars.map(({ count }, i) => (
        <i key={i} title={labels[i]} style={{ width: `${(100 * count) / rows}%`, opacity: `${1 - i * 0.13}` }} />
      ))}
    </span>
  );
}

function Columns({ columns, rows }: { columns: Column[]; rows: number }) {
  return (
    <ul class="columns" aria-label="Columns">
      {columns.map((column) => (
        <li key={column.name}>
          <strong title={column.header}>{column.name}</strong>
          <span class="kind" title={column.type}>
            {column.kind}
          </span>
          {column.is_histogram ? <Histogram column={column} /> : <Shares column={column} rows={rows} />}
          <span class="quiet range" title={column.summary}>
            {column.missing > 0 && <span class="missing">{grouped(column.missing)} empty · </span>}
            {column.summary}
          </span>
        </li>
      ))}
    </ul>
  );
}

function Contents({ table }: { table: Table }) {
  const [preview, setPreview] = useState<Preview>();
  const [failure, setFailure] = useState<Failure>();
  const [view, setView] = useState("Columns");
  useEffect(() => {
    const loading = new AbortController();
    call<Preview>("preview", { table: table.name }, loading.signal).then(setPreview, (thrown) =>
      setFailure(failureOf(thrown)),
    );
    return () => loading.abort();
  }, [table.name]);

  return (
    <>
      <div class="toolbar">
        <Toggle options={["Columns", "First rows"]} chosen={view} onChoose={setView} />
        <Button icon="close" label="Remove file" onClick={() => removeFile(table.file)} />
      </div>
      {table.notes.length > 0 && (
        <ul class="notes" aria-label="How it was read">
          {table.notes.map((note) => (
            <li key={note.text} class={note.assumed ? "assumed" : undefined}>
              <Icon name={note.assumed ? "alert" : "info"} />
              {note.text}
            </li>
          ))}
        </ul>
      )}
      {preview && view === "Columns" && <Columns columns={preview.columns} rows={table.rows} />}
      {preview && view !== "Columns" && <GridTable grid={preview.head} label={`First rows of ${table.name}`} />}
      {!preview && (
        <div class="padded">
          {failure ? <FailureText failure={failure} /> : <div class="skeleton" role="status" aria-label="Loading" />}
        </div>
      )}
    </>
  );
}

export function TableCard({ table, isNew }: { table: Table; isNew: boolean }) {
  const [choice, setChoice] = useState<boolean>();
  const isOpen = choice ?? isNew;
  const source = [table.is_sample ? "sample" : table.file, table.sheet].filter(Boolean).join(" · ");
  return (
    <div class="card table-card">
      <h3>
        <button type="button" aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
          <Icon name="right" />
          <strong>{table.name}</strong>
          <span class="quiet source">{source}</span>
          {table.notes.length > 0 && <span class="remarks">{counted(table.notes.length, "note")}</span>}
          <span class="quiet size">
            {table.size} · {counted(table.columns, "column")}
          </span>
        </button>
      </h3>
      {isOpen && <Contents table={table} />}
    </div>
  );
}
