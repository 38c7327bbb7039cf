import type { ComponentChild } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { save } from "../actions";
import { Button } from "../parts/button";
import { Toggle } from "../parts/toggle";
import type { Chart } from "../protocol";
import { fileName } from "../words";
import { asFile, draw, legendOf } from "./draw";

function Picture({ chart }: { chart: Chart }) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = frame.current;
    if (!box) return;
    let drawnAt = 0;
    const fit = () => {
      if (box.clientWidth === 0 || box.clientWidth === drawnAt) return;
      drawnAt = box.clientWidth;
      box.replaceChildren(draw(chart, drawnAt));
    };
    fit();
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    observer.observe(box);
    return () => observer.disconnect();
  }, [chart]);

  const legend = legendOf(chart);
  return (
    <div class="picture">
      {legend.length > 0 && (
        <ul class="legend">
          {legend.map(({ name, colour }) => (
            <li key={name} class={name === chart.highlight ? "highlighted" : undefined}>
              <i style={{ background: colour }} />
              {name}
            </li>
          ))}
        </ul>
      )}
      <div ref={frame} />
      {chart.truncated && <p class="quiet">The chart shows only the first rows of the result.</p>}
    </div>
  );
}

export function ChartCard({ chart, table }: { chart: Chart; table?: ComponentChild }) {
  const [view, setView] = useState("Chart");
  const isChart = view === "Chart";
  return (
    <figure class="card chart">
      <figcaption>
        <strong>{isChart ? chart.title : "Result"}</strong>
        {isChart && (
          <Button
            icon="download"
            label="SVG"
            shows="wide"
            onClick={() => save(asFile(chart), fileName(chart.title, "svg"))}
          />
        )}
        {table && <Toggle options={["Chart", "Table"]} chosen={view} onChoose={setView} />}
      </figcaption>
      {isChart ? <Picture chart={chart} /> : table}
    </figure>
  );
}
