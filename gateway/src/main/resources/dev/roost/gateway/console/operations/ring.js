import { h, svg } from "../shell/dom.js";
import { empty } from "../shell/states.js";
import { status, swatch } from "../shell/widgets.js";

const COLOURS = ["--series-1", "--series-2", "--series-3", "--series-5", "--series-6"];

/**
 * The Cassandra nodes, each with an arc as long as its share of the tokens.
 *
 * @param {import("./overview.js").RingNode[]} nodes
 */
export function ring(nodes) {
  if (nodes.length === 0) {
    return empty("The ring is out of sight", "No instance of the KV store reaches Cassandra.");
  }
  const gap = nodes.length > 1 ? 0.008 : 0;
  const colourOf = (/** @type {number} */ index) =>
    `var(${nodes[index].up ? COLOURS[index % COLOURS.length] : "--line"})`;
  let start = 0;
  const arcs = nodes.map(({ share }, index) => {
    const dash = { "stroke-dasharray": `${Math.max(0, share - gap)} 1`, "stroke-dashoffset": -start };
    const arc = svg("circle", { r: 42, pathLength: 1, transform: "rotate(-90)", ...dash });
    arc.style.stroke = colourOf(index);
    start += share;
    return arc;
  });
  const rows = nodes.map(({ address, datacenter, rack, up, share }, index) => {
    const name = h("code", {}, swatch(colourOf(index)), address);
    return h(
      "li",
      {},
      h("div", { class: "spread" }, name, up ? status("good", "Up") : status("bad", "Down")),
      h("small", {}, `${datacenter} · ${rack} · ${Math.round(100 * share)}% of the tokens`),
    );
  });
  const count = `${nodes.filter((node) => node.up).length} of ${nodes.length}`;
  return h(
    "div",
    { class: "ring" },
    svg(
      "svg",
      { viewBox: "-50 -50 100 100", role: "img", "aria-label": `${count} nodes up` },
      ...arcs,
      svg("text", { y: 2 }, count),
      svg("text", { y: 14, class: "caption" }, "nodes up"),
    ),
    h("ul", { class: "stack" }, ...rows),
  );
}
