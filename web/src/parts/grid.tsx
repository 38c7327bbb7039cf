import type { Grid } from "../protocol";
import { Icon } from "./icon";

export interface Order {
  column: number;
  descending: boolean;
}

interface Props {
  grid: Grid;
  label: string;
  order?: Order;
  onSort?: (column: number) => void;
}

export function GridTable({ grid, label, order, onSort }: Props) {
  const alignment = (column: number) => (grid.columns[column]?.is_number ? "number" : undefined);
  const sorting = (column: number) => {
    if (order?.column !== column) return undefined;
    return order.descending ? "descending" : "ascending";
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard can scroll only what has the focus.
    <section class="grid" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {grid.columns.map((column, i) => (
              <th key={i} scope="col" class={alignment(i)} aria-sort={sorting(i)}>
                {onSort ? (
                  <button type="button" onClick={() => onSort(i)}>
                    {column.label}
                    <Icon name="down" />
                  </button>
                ) : (
                  column.label
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {grid.cells.map((row, r) => (
            <tr key={r}>
              {row.map((cell, i) => (
                <td key={i} class={alignment(i)} title={cell.length > 30 ? cell : undefined}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
