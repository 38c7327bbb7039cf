// Bars that lie down, so that their names have room.
import * as Plot from "@observablehq/plot";
import type { Chart } from "../protocol";
import { axisLook, barSpan, fontSize, gridLook, type Point, pointsOf, tip, valueAxis, widest } from "./look";

/** Beside the bars; or over them, where the width is too small for both. */
function names(chart: Chart, width: number) {
  const indices = [...chart.x.keys()];
  const needed = widest(chart.x_cells);
  const standOver = chart.series.length === 1 && width < 480 && needed > width * 0.25;
  const room = standOver ? width : Math.min(needed, width * 0.32);
  const mark = Plot.axisY(indices, {
    ...axisLook,
    fill: "var(--ink)",
    tickFormat: (index: number) => chart.x_cells[index]?.replace(/\s+/g, " "),
    ...(standOver && { textAnchor: "start", tickPadding: -4, dy: -17, textStroke: "var(--surface)" }),
    ...(room < needed && { lineWidth: (room / fontSize) * 0.92, textOverflow: "ellipsis" }),
  });
  return { mark, standOver, margin: standOver ? 4 : room + 14 };
}

export function rows(chart: Chart, width: number): Plot.PlotOptions {
  const points = pointsOf(chart).filter((point) => Number.isFinite(point.value));
  const isSingle = chart.series.length === 1;
  const values = points.map((point) => point.value);
  const axis = valueAxis(values, chart.format, chart.unit, true, width < 480 ? 3 : 6);
  const { mark, standOver, margin } = names(chart, width);
  const singleHeight = standOver ? 44 : chart.x.length > 12 ? 24 : 34;
  const rowHeight = isSingle ? singleHeight : 12 + 12 * chart.series.length;
  const span = barSpan(chart, standOver ? 0.36 : isSingle ? 0.64 : 0.8, (index) => index);
  const event = (point: Point) => chart.markers.find(({ x }) => x === chart.x_cells[point.index])?.label;
  const label = (point: Point) =>
    [isSingle && point.cell, point.series === 0 && event(point)].filter(Boolean).join(" · ");
  return {
    height: chart.x.length * rowHeight + 30,
    marginTop: 4,
    marginBottom: 26,
    marginLeft: margin,
    marginRight: Math.min(width * 0.3, Math.max(24, widest(points.map(label)) + 10)),
    x: axis.scale,
    y: { domain: [chart.x.length - 0.5, -0.5] },
    marks: [
      Plot.gridX(axis.ticks, gridLook),
      Plot.axisX(axis.ticks, { ...axisLook, tickFormat: axis.spell }),
      Plot.rect(points, { x1: 0, x2: "value", y1: span.start, y2: span.end, fill: "colour", r: 2.5 }),
      Plot.ruleX([0], { stroke: "var(--line-strong)" }),
      mark,
      Plot.text(points, {
        x: (point) => Math.max(0, point.value),
        y: (point) => (span.start(point) + span.end(point)) / 2,
        text: label,
        textAnchor: "start",
        dx: 6,
        fill: "var(--ink-2)",
        stroke: "var(--surface)",
      }),
      tip(chart, points, (options) => Plot.pointerY({ ...options, x: "value", y: "index" })),
    ],
  };
}
