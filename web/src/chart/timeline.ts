// Lines, and bars that stand up: whatever runs from left to right.
import * as Plot from "@observablehq/plot";
import type { Chart } from "../protocol";
import { axisLook, barSpan, leftAxis, type Point, pointsOf, tip, valueAxis, widest } from "./look";

const longestLabel = 19;

function positionOf(cell: string): number {
  const [, year, mark, part] = cell.match(/^(\d{4})([- ]Q|-)(\d+)$/) ?? [];
  if (year) return Number(year) * (mark === "-" ? 12 : 4) + Number(part);
  if (/^\d{4}-\d\d-\d\d/.test(cell)) return Date.parse(cell.includes(" ") ? `${cell.replace(" ", "T")}Z` : cell);
  return Number(cell.replaceAll(",", ""));
}

/** Whether the x are dates or numbers, in order. */
export function rises(chart: Chart): boolean {
  const positions = chart.x_cells.map(positionOf);
  return positions.every((position, i) => position > (positions[i - 1] ?? Number.NEGATIVE_INFINITY));
}

/** Points stand as far apart as their dates or numbers do, so that a gap in the data shows. The nearest are 1 apart. */
function positionsOf(chart: Chart): number[] {
  const evenly = [...chart.x.keys()];
  if (!rises(chart) || evenly.length < 2) return evenly;
  const positions = chart.x_cells.map(positionOf);
  const least = Math.min(...positions.slice(1).map((position, i) => position - (positions[i] ?? 0)));
  const scaled = positions.map((position) => (position - (positions[0] ?? 0)) / least);
  const wouldBeSlivers = chart.kind === "bar" && Math.max(...scaled) > 4 * scaled.length;
  return wouldBeSlivers ? evenly : scaled;
}

/** As many of the positions as have room for a label. */
function spacedOut(positions: number[], leastGap: number): number[] {
  let last = Number.NEGATIVE_INFINITY;
  return positions.filter((position) => {
    const hasRoom = position - last >= leastGap;
    if (hasRoom) last = position;
    return hasRoom;
  });
}

function lineMarks(chart: Chart, points: Point[], at: (index: number) => number): Plot.Markish[] {
  const x = (point: Point) => at(point.index);
  const isLone = ({ series, index }: Point) =>
    [index - 1, index + 1].every((neighbour) => (chart.series[series]?.values[neighbour] ?? null) === null);
  const isFaded = (point: Point) => point.colour.includes("faded");
  const dotted = points.filter(
    (point) => isLone(point) || (chart.x.length <= 24 && chart.series.length <= 4 && !isFaded(point)),
  );
  const highlighted = points.filter((point) => chart.x_cells[point.index] === chart.highlight);
  return [
    Plot.line(points, {
      x,
      y: "value",
      z: "series",
      stroke: "colour",
      strokeWidth: (point) => (isFaded(point) || chart.x.length > 100 ? 1.5 : 2.25),
    }),
    Plot.dot(dotted, { x, y: "value", fill: "colour", stroke: "var(--surface)", r: 3.5 }),
    Plot.dot(highlighted, { x, y: "value", stroke: "colour", r: 7 }),
    Plot.ruleX([...chart.x.keys()], Plot.pointerX({ maxRadius: 120, x: at, stroke: "var(--line-strong)" })),
  ];
}

function markerMarks(chart: Chart, at: (index: number) => number, middle: number): Plot.Markish[] {
  return chart.markers.flatMap(({ x, label }, row) => {
    const position = at(chart.x_cells.indexOf(x));
    const isOnTheRight = position > middle;
    return [
      Plot.ruleX([position], { stroke: "var(--marker)", strokeDasharray: "3 3", insetTop: -16 * (row + 1) }),
      Plot.text([label], {
        x: () => position,
        frameAnchor: "top",
        textAnchor: isOnTheRight ? "end" : "start",
        dx: isOnTheRight ? -6 : 6,
        dy: -16 * (row + 1),
        fill: "var(--marker)",
        fontWeight: 550,
      }),
    ];
  });
}

export function timeline(chart: Chart, width: number): Plot.PlotOptions {
  const points = pointsOf(chart);
  const values = points.map((point) => point.value).filter(Number.isFinite);
  const isBar = chart.kind === "bar";
  // Bars compare lengths. A line leaves zero out only where it would flatten the line.
  const axis = valueAxis(values, chart.format, chart.unit, isBar || Math.min(...values) < Math.max(...values) * 0.75);
  const left = leftAxis(axis);

  const positions = positionsOf(chart);
  const at = (index: number) => positions[index] ?? 0;
  const padding = isBar ? 0.6 : 0;
  const [first, last] = [-padding, at(positions.length - 1) + padding];
  const labels = chart.x_cells.map((cell) => (cell.length > longestLabel ? `${cell.slice(0, longestLabel)}…` : cell));
  const labelWidth = widest(labels);
  const [marginLeft, marginRight] = [Math.max(left.margin, labelWidth / 2), labelWidth / 2 + 2];
  const ticks = spacedOut(positions, ((labelWidth + 16) * (last - first)) / (width - marginLeft - marginRight - 12));
  const span = barSpan(chart, positions.length < 6 ? 0.5 : 0.76, at);
  const marginTop = 12 + 16 * chart.markers.length;

  return {
    height: (width < 480 ? 210 : 250) + marginTop,
    marginTop,
    marginBottom: 26,
    marginLeft,
    marginRight,
    x: { type: "linear", domain: [first, last], insetLeft: isBar ? 0 : 12 },
    y: axis.scale,
    marks: [
      left.marks,
      Plot.axisX(ticks, { ...axisLook, tickFormat: (position: number) => labels[positions.indexOf(position)] }),
      axis.ticks.includes(0) ? Plot.ruleY([0], { stroke: "var(--line-strong)" }) : null,
      isBar
        ? Plot.rect(points, {
            x1: span.start,
            x2: span.end,
            y1: 0,
            y2: "value",
            fill: "colour",
            r: positions.length > 40 ? 0 : 2,
          })
        : lineMarks(chart, points, at),
      markerMarks(chart, at, (first + last) / 2),
      tip(chart, points, (options) =>
        Plot.pointerX({ ...options, maxRadius: 120, x: (point) => at(point.index), y: "value" }),
      ),
    ],
  };
}
