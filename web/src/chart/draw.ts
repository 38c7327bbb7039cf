// A chart as SVG, for the page and as a file of its own.
import * as Plot from "@observablehq/plot";
import type { Chart } from "../protocol";
import { colourOf, fontSize, widest } from "./look";
import { rows } from "./rows";
import { scatter } from "./scatter";
import { rises, timeline } from "./timeline";

const mostLyingBars = 40;

function layoutOf(chart: Chart) {
  if (chart.kind === "scatter") return scatter;
  const liesDown = chart.kind === "bar" && !rises(chart) && chart.x.length * chart.series.length <= mostLyingBars;
  return liesDown ? rows : timeline;
}

export function draw(chart: Chart, width: number): Element {
  const svg = Plot.plot({
    ...layoutOf(chart)(chart, width),
    width,
    color: { type: "identity" },
    ariaLabel: chart.title,
  });
  // The content security policy allows no inline style sheet.
  svg.querySelector("style")?.remove();
  svg.removeAttribute("font-family");
  svg.setAttribute("font-size", `${fontSize}`);
  svg.setAttribute("role", "img");
  return svg;
}

export function legendOf(chart: Chart): { name: string; colour: string }[] {
  return chart.series.length < 2 ? [] : chart.series.map(({ name }, i) => ({ name, colour: colourOf(chart, i) }));
}

function element(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): Element {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/** Other programs know nothing of the page's colour variables. The file takes the light theme's, as paper does. */
function settleColours(svg: Element) {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.colorScheme = "light";
  for (const node of svg.querySelectorAll("*")) {
    for (const name of ["fill", "stroke"]) {
      const colour = node.getAttribute(name);
      if (!colour?.startsWith("var(")) continue;
      probe.style.color = colour;
      node.setAttribute(name, getComputedStyle(probe).color);
    }
  }
  probe.remove();
}

/** With its title and legend. */
export function asFile(chart: Chart): Blob {
  const [width, margin, line] = [760, 24, 22];
  let [x, y] = [margin, margin + 14];
  const title = chart.truncated ? `${chart.title} (first rows only)` : chart.title;
  const parts = [element("text", { x, y, "font-size": 16, "font-weight": 600, fill: "var(--ink)" }, title)];
  x = width;
  for (const { name, colour } of legendOf(chart)) {
    const room = widest([name]) + 36;
    if (x + room > width) [x, y] = [margin, y + line];
    parts.push(element("rect", { x, y: y - 9, width: 10, height: 10, rx: 2, fill: colour }));
    parts.push(element("text", { x: x + 16, y, "font-size": fontSize, fill: "var(--ink-2)" }, name));
    x += room;
  }
  const plot = draw(chart, width - 2 * margin);
  plot.setAttribute("overflow", "visible");
  const height = y + 14 + Number(plot.getAttribute("height")) + margin;
  const svg = element(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": "Inter, Helvetica, Arial, sans-serif" },
    element("rect", { width, height, fill: "var(--surface)" }),
    ...parts,
    element("g", { transform: `translate(${margin} ${y + 14})` }, plot),
  );
  settleColours(svg);
  // XML has no way to write a control character.
  const text = new XMLSerializer().serializeToString(svg).replace(/\p{Cc}/gu, " ");
  return new Blob([text], { type: "image/svg+xml" });
}
