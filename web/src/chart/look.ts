// What all kinds of chart have in common: colours, axes and tool tips.
import * as Plot from "@observablehq/plot";
import type { Chart, Format } from "../protocol";

export const fontSize = 12;
const paletteSize = 8;

export interface Point {
  /** Its place among the chart's x. */
  index: number;
  series: number;
  value: number;
  cell: string;
  colour: string;
}

/** A highlighted series or bar takes the first colour, and the others step back. */
export function colourOf(chart: Chart, series: number, index?: number): string {
  const isOfSeries = chart.series.some(({ name }) => name === chart.highlight);
  if (isOfSeries && chart.series[series]?.name === chart.highlight) return "var(--series-0)";
  if (isOfSeries) return `var(--faded-${(series % 4) + 1})`;
  const isOtherBar =
    chart.kind === "bar" && chart.highlight && index !== undefined && chart.x[index] !== chart.highlight;
  if (isOtherBar && chart.series.length === 1) return "var(--faded-0)";
  return series < paletteSize ? `var(--series-${series})` : `var(--faded-${(series % 4) + 1})`;
}

/** A missing value is NaN, which breaks a line. The highlighted series comes last, and so is drawn on top. */
export function pointsOf(chart: Chart): Point[] {
  const isHighlighted = (point: Point) => Number(chart.series[point.series]?.name === chart.highlight);
  return chart.series
    .flatMap(({ values, cells }, series) =>
      values.map((value, index) => ({
        index,
        series,
        value: value ?? Number.NaN,
        cell: cells[index] ?? "",
        colour: colourOf(chart, series, index),
      })),
    )
    .sort((a, b) => isHighlighted(a) - isHighlighted(b));
}

/** Ticks are the library's round numbers, not cells, so the server cannot spell them. */
export function tickFormat(format: Format, unit: string, values: number[]): (tick: number) => string {
  const isLarge = values.some((value) => Math.abs(value) >= 10_000);
  const digits = new Intl.NumberFormat("en-US", {
    notation: isLarge ? "compact" : "standard",
    maximumSignificantDigits: 6,
  });
  const prefix = /\p{L}$/u.test(unit) ? `${unit} ` : unit;
  const suffix = format === "percent" || format === "fraction" ? "%" : "";
  const scale = format === "fraction" ? 100 : 1;
  return (tick) => `${tick < 0 ? "-" : ""}${prefix}${digits.format(Math.abs(tick) * scale)}${suffix}`;
}

const ruler = document.createElement("canvas").getContext("2d");

export function widest(texts: string[]): number {
  if (!ruler) return 0;
  ruler.font = `${fontSize}px ${getComputedStyle(document.body).fontFamily}`;
  return texts.reduce((most, text) => Math.max(most, ruler.measureText(text).width), 0);
}

export const axisLook = { tickSize: 0, tickPadding: 8, label: null, fontVariant: "normal", fill: "var(--ink-2)" };
export const gridLook = { stroke: "var(--line)", strokeOpacity: 1 };

export interface ValueAxis {
  scale: Plot.ScaleOptions;
  ticks: number[];
  spell: (tick: number) => string;
}

export function valueAxis(values: number[], format: Format, unit: string, fromZero: boolean, count = 5): ValueAxis {
  const known = [...values.filter(Number.isFinite), ...(fromZero ? [0] : [])];
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const rough = (most - least || Math.abs(most) || 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const wholeStep = known.every(Number.isInteger) ? 1 : 0;
  const step = Math.max(wholeStep, power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10));
  const first = Math.floor(least / step);
  const ticks = Array.from({ length: Math.max(1, Math.ceil(most / step) - first) + 1 }, (_, i) => (first + i) * step);
  return { scale: { domain: [ticks[0], ticks.at(-1)] }, ticks, spell: tickFormat(format, unit, known) };
}

/** The left axis with its grid, and the margin that it needs. */
export function leftAxis({ ticks, spell }: ValueAxis) {
  return {
    margin: widest(ticks.map(spell)) + 14,
    marks: [Plot.gridY(ticks, gridLook), Plot.axisY(ticks, { ...axisLook, tickFormat: spell })],
  };
}

/** A tool tip with every series' value at the x of the point that `pointer` picks. */
export function tip(chart: Chart, points: Point[], pointer: (options: Plot.TipOptions) => Plot.TipOptions) {
  const line = (label: string, text: (index: number) => string | undefined) => ({
    label,
    value: (point: Point) => text(point.index),
  });
  const lines = [
    line(chart.x_label, (index) => chart.x_cells[index]),
    ...chart.series.map(({ name, cells }) => line(name, (index) => cells[index] || undefined)),
    line("event", (index) => chart.markers.find(({ x }) => x === chart.x_cells[index])?.label),
  ];
  return Plot.tip(
    points,
    pointer({
      channels: Object.fromEntries(lines.map((one, i) => [`line${i}`, one])),
      format: { x: false, y: false },
      fill: "var(--surface)",
      stroke: "var(--line-strong)",
      lineHeight: 1.45,
      lineWidth: 26,
      textPadding: 10,
    }),
  );
}

/** Where a bar of a group starts and ends, on an axis that has one unit for each group. */
export function barSpan(chart: Chart, thickness: number, at: (index: number) => number) {
  const each = thickness / chart.series.length;
  const start = (point: Point) => at(point.index) - thickness / 2 + point.series * each;
  return { start, end: (point: Point) => start(point) + each * (chart.series.length > 1 ? 0.9 : 1) };
}
