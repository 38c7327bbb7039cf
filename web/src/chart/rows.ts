// Bars that lie down, so that their names have room.
import * as Plot from "@observablehq/plot";
import type { Chart } from "../protocol";
import {
  axisLook,
  barSpan,
  fontSize,
  gridLook,
  type Point,
  pointsOf,
  tipLook,
  tipText,
  topValue,
  valueAxis,
  widest,
} from "./look";

export function rows(chart: Chart, width: number): Plot.PlotOptions {
  const points = pointsOf(chart).filter((point) => Number.isFinite(point.value));
  const indices = [...chart.x.keys()];
  const isSingle = chart.series.length === 1;
  const values = points.map((point) => point.value);
  const axis = valueAxis(values, chart.format, chart.unit, true, width < 480 ? 3 : 5);
  const nameWidth = Math.min(widest(chart.x_cells), width * 0.32);
  const span = barSpan(chart, isSingle ? 0.64 : 0.8);
  const event = (point: Point) => chart.markers.find(({ x }) => x === chart.x_cells[point.index])?.label;
  const label = (point: Point) =>
    [isSingle && point.cell, point.series === 0 && event(point)].filter(Boolean).join(" · ");
  const rowHeight = isSingle ? (indices.length > 12 ? 24 : 34) : 12 + 12 * chart.series.length;
  return {
    height: indices.length * rowHeight + 30,
    marginTop: 4,
    marginBottom: 26,
    marginLeft: nameWidth + 14,
    marginRight: Math.min(width * 0.3, Math.max(24, widest(points.map(label)) + 10)),
    x: axis.scale,
    y: { domain: [indices.length - 0.5, -0.5] },
    marks: [
      Plot.gridX(axis.ticks, gridLook),
      Plot.axisX(axis.ticks, { ...axisLook, tickFormat: axis.spell }),
      Plot.axisY(indices, {
        ...axisLook,
        fill: "var(--ink)",
        tickFormat: (index: number) => chart.x_cells[index]?.replace(/\s+/g, " "),
        ...(nameWidth < widest(chart.x_cells) && {
          lineWidth: (nameWidth / fontSize) * 0.92,
          textOverflow: "ellipsis",
        }),
      }),
      Plot.rect(points, { x1: 0, x2: "value", y1: span.start, y2: span.end, fill: "colour", r: 2.5 }),
      Plot.ruleX([0], { stroke: "var(--line-strong)" }),
      Plot.text(points, {
        x: (point) => Math.max(0, isSingle ? point.value : topValue(chart, point.index)),
        y: "index",
        text: label,
        textAnchor: "start",
        dx: 6,
        fill: "var(--ink-2)",
        stroke: "var(--surface)",
        fontVariant: "tabular-nums",
      }),
      Plot.tip(
        indices,
        Plot.pointerY({ ...tipLook, x: (i) => topValue(chart, i), y: (i) => i, title: (i) => tipText(chart, i) }),
      ),
    ],
  };
}
