import { h } from "../shell/dom.js";
import { figure } from "../shell/format.js";
import { card, swatch } from "../shell/widgets.js";
import uPlot from "../uplot/uPlot.esm.js";

const HEIGHT = 140;
const SHORTEST_SECONDS = 60;
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

/** @typedef {{key: string, label: string, colour: string}} Line `colour` names a custom property. */
/** @typedef {{title: string, unit: string, lines: Line[]}} Subject */

/** Read at each drawing, so that the canvas follows a change between light and dark. */
const colourOf = (/** @type {string} */ name) => () => getComputedStyle(document.body).getPropertyValue(name);

/**
 * A live plot. Its legend gives the values under the pointer, or else the newest, as text.
 *
 * @param {Subject} subject
 * @param {AbortSignal} signal
 */
export function plot({ title, unit, lines }, signal) {
  const canvas = h("div", { class: "canvas", "aria-hidden": "true" });
  const values = lines.map(() => h("b"));
  const legend = lines.map(({ label, colour }, index) =>
    h("li", {}, swatch(`var(${colour})`), `${label} `, values[index]),
  );
  const showValues = (/** @type {uPlot} */ { cursor, data }) => {
    values.forEach((element, index) => {
      const value = data[index + 1]?.[cursor.idx ?? data[0].length - 1];
      element.textContent = value == null ? "–" : figure(value);
    });
  };

  const chart = new uPlot({ ...layout(lines), hooks: { setCursor: [showValues], draw: [showValues] } }, [[]], canvas);
  const resizing = new ResizeObserver(() => chart.setSize({ width: canvas.clientWidth, height: HEIGHT }));
  resizing.observe(canvas);
  signal.addEventListener("abort", () => {
    resizing.disconnect();
    chart.destroy();
  });

  const element = card(title, canvas, h("ul", { class: "legend" }, ...legend));
  element.firstElementChild?.append(h("small", {}, ` ${unit}`));
  const draw = (/** @type {typeof import("./monitor.js").watched.history} */ history) =>
    chart.setData([
      history.map(({ millis }) => millis / 1000),
      ...lines.map(({ key }) => history.map(({ sample }) => sample[key] ?? null)),
    ]);
  return { element, draw };
}

/**
 * @param {Line[]} lines
 * @returns {uPlot.Options}
 */
function layout(lines) {
  const axis = { stroke: colourOf("--quiet"), font: "11px sans-serif", ticks: { show: false } };
  return {
    width: 300,
    height: HEIGHT,
    padding: [8, 6, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: {
      x: { range: (_, first, last) => [Math.min(first, last - SHORTEST_SECONDS), last] },
      y: { range: (_, _least, most) => [0, Math.max(1, most * 1.15)] },
    },
    axes: [
      { ...axis, size: 22, space: 90, grid: { show: false }, values: (_, at) => at.map((s) => CLOCK.format(s * 1000)) },
      {
        ...axis,
        size: 38,
        space: 28,
        grid: { stroke: colourOf("--line"), width: 1 },
        values: (_, at) => at.map(figure),
      },
    ],
    series: [{}, ...lines.map(({ colour }) => ({ stroke: colourOf(colour), width: 2, points: { show: false } }))],
  };
}
