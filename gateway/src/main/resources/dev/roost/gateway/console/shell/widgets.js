// Small parts that several views show.

import { h } from "./dom.js";

/** @typedef {"good" | "warn" | "bad" | "quiet"} Tone */

/**
 * @param {string} title
 * @param {...import("./dom.js").Child} children
 */
export function card(title, ...children) {
  return h("section", { class: "card", "aria-label": title }, h("h2", {}, title), ...children);
}

/**
 * @param {Tone} tone
 * @param {string} text
 */
export function status(tone, text) {
  return h("span", { class: `status ${tone}` }, text);
}

/**
 * @param {number} share from 0 to 1
 * @param {Tone} tone
 */
export function bar(share, tone) {
  const filled = h("div", { class: tone });
  filled.style.width = `${100 * share}%`;
  return h("div", { class: "bar", "aria-hidden": "true" }, filled);
}

/** @param {string} colour */
export function swatch(colour) {
  const element = h("i");
  element.style.background = colour;
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

export function logo() {
  return h("img", { class: "logo", src: "console/shell/logo.svg", alt: "" });
}
