// A query's result, which can be sorted and downloaded.
import { useState } from "preact/hooks";
import { attempt, download } from "../actions";
import { call } from "../api";
import type { Entry } from "../entry";
import type { Grid, Result } from "../protocol";
import { counted, fileName, grouped } from "../words";
import { Button } from "./button";
import { GridTable, type Order } from "./grid";

const collator = new Intl.Collator(undefined, { numeric: true });

function sortedCells({ cells, result }: Result, { column, descending }: Order): string[][] {
  const rows = cells.map((spelled, i) => ({ spelled, value: result.rows[i]?.[column] ?? null }));
  rows.sort(({ value: a }, { value: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const ascending = typeof a === "number" && typeof b === "number" ? a - b : collator.compare(`${a}`, `${b}`);
    return descending ? -ascending : ascending;
  });
  return rows.map((row) => row.spelled);
}

export function ResultTable({ entry, result }: { entry: Entry; result: Result }) {
  const [sorted, setSorted] = useState<{ order: Order; cells: string[][] }>();
  const [isExporting, setExporting] = useState(false);
  const { total, truncated } = result.result;
  const query = { entry: entry.id, step: result.number };
  const canAskServer = result.sql !== "";

  const sort = (column: number) =>
    attempt("The result could not be sorted", async () => {
      const descending =
        sorted?.order.column === column ? !sorted.order.descending : !!result.columns[column]?.is_number;
      const order = { column, descending };
      const cells = truncated ? (await call<Grid>("sorted", { ...query, ...order })).cells : sortedCells(result, order);
      setSorted({ order, cells });
    });
  const exportCsv = async () => {
    setExporting(true);
    await download("csv", query, fileName(entry.isSql ? "result" : entry.text, "csv"));
    setExporting(false);
  };

  return (
    <div class="result">
      <GridTable
        grid={{ columns: result.columns, cells: sorted?.cells ?? result.cells, total }}
        label="Result"
        order={sorted?.order}
        onSort={total > 1 && (canAskServer || !truncated) ? sort : undefined}
      />
      <footer>
        <span class="quiet">
          {truncated && `First ${grouped(result.cells.length)} of `}
          {counted(total, "row")}
        </span>
        {canAskServer && <Button icon="download" label="CSV" disabled={isExporting} onClick={exportCsv} />}
      </footer>
    </div>
  );
}
