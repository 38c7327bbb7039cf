import * as Plot from "@observablehq/plot";
import type { Chart } from "../protocol";
import { axisLook, gridLook, leftAxis, type Point, pointsOf, tip, valueAxis } from "./look";

export function scatter(chart: Chart, width: number): Plot.PlotOptions {
  const points = pointsOf(chart);
  const across = valueAxis(chart.x.map(Number), chart.x_format, chart.x_unit, false, width < 480 ? 4 : 8);
  const up = valueAxis(
    points.map((point) => point.value),
    chart.format,
    chart.unit,
    false,
  );
  const left = leftAxis(up);
  const place = { x: (point: Point) => Number(chart.x[point.index]), y: "value" };
  return {
    height: width < 480 ? 260 : 320,
    marginTop: 12,
    marginBottom: 44,
    marginLeft: left.margin,
    marginRight: 24,
    x: across.scale,
    y: up.scale,
    marks: [
      left.marks,
      Plot.gridX(across.ticks, gridLook),
      Plot.axisX(across.ticks, { ...axisLook, tickFormat: across.spell }),
      Plot.text([chart.x_label], { frameAnchor: "bottom", dy: 42, fill: "var(--ink-2)" }),
      Plot.dot(points, { ...place, fill: "colour", r: 3.5, fillOpacity: points.length > 100 ? 0.45 : 0.85 }),
      tip(chart, points, (options) => Plot.pointer({ ...options, ...place })),
    ],
  };
}
