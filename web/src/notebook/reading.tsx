// The overrides that reading notes most often name, for those who do not use the command line.
import { changeReading } from "../actions";
import { Icon } from "../parts/icon";
import type { Reading } from "../protocol";

export function ReadingMenu({ reading }: { reading: Reading }) {
  const change = (part: Partial<Reading>) => changeReading({ ...reading, ...part });
  const overrides = Object.values(reading).filter(Boolean).length;
  return (
    <>
      <button type="button" class="button" popovertarget="reading-menu">
        <Icon name="sliders" />
        Reading{overrides > 0 && ` (${overrides} set)`}
      </button>
      <div id="reading-menu" class="menu reading" popover="auto">
        <h2 class="eyebrow">How files are read</h2>
        <p>Change these where a note shows a wrong guess. They hold for every file.</p>
        <label>
          Date order
          <select value={reading.date_order} onChange={(event) => change({ date_order: event.currentTarget.value })}>
            <option value="">Automatic</option>
            <option value="dmy">Day first</option>
            <option value="mdy">Month first</option>
            <option value="ymd">Year first</option>
          </select>
        </label>
        <label>
          Decimal mark
          <select value={reading.decimal} onChange={(event) => change({ decimal: event.currentTarget.value })}>
            <option value="">Automatic</option>
            <option value=".">Point: 1,234.5</option>
            <option value=",">Comma: 1.234,5</option>
          </select>
        </label>
        <label>
          Header row
          <input
            type="number"
            min={1}
            placeholder="Automatic"
            defaultValue={reading.header_row || ""}
            onChange={(event) => change({ header_row: Math.max(0, Math.trunc(Number(event.currentTarget.value))) })}
          />
        </label>
        <label>
          Keep total rows
          <input
            type="checkbox"
            checked={reading.keep_totals}
            onChange={() => change({ keep_totals: !reading.keep_totals })}
          />
        </label>
      </div>
    </>
  );
}
