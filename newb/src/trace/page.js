// Shows one panel at a time: the one that the address names, or else the failure.
// @ts-check
"use strict";

const list = /** @type {HTMLElement} */ (document.querySelector("nav"));
const entries = [...list.querySelectorAll("a")];
const root = document.documentElement;
let current = 0;

/** @param {string} hash */
function show(hash) {
  const find = (/** @type {string} */ wanted) => entries.findIndex((entry) => entry.hash === wanted);
  current = Math.max(0, find(hash) < 0 ? find(`#${list.dataset.first}`) : find(hash));
  const shown = entries[current]?.hash;
  for (const section of document.querySelectorAll("section")) section.hidden = `#${section.id}` !== shown;
  for (const link of document.querySelectorAll("a")) {
    link.ariaCurrent = link.hash === shown ? "step" : null;
    if (link.hash === shown) link.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  root.dataset.show = "after";
}

/** @param {string} hash */
function go(hash) {
  history.replaceState(null, "", hash);
  show(hash);
}

/** @param {Element} button */
function save(button) {
  const picture = button.closest("figure")?.querySelector("svg.after");
  if (!picture) return;
  const link = document.createElement("a");
  link.href = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(picture))}`;
  link.download = `${button.closest("section")?.id}.svg`;
  link.click();
}

addEventListener("hashchange", () => show(location.hash));

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target).closest("button, a[href^='#']");
  if (target instanceof HTMLAnchorElement) {
    event.preventDefault();
    go(target.hash);
  } else if (target instanceof HTMLElement) {
    if (target.dataset.show) root.dataset.show = target.dataset.show;
    else save(target);
  }
});

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const next = entries[current + ({ ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[event.key] ?? NaN)];
  const side = { ArrowLeft: "before", ArrowRight: "after" }[event.key];
  if (next) go(next.hash);
  if (side) root.dataset.show = side;
  if (next || side) event.preventDefault();
});

show(location.hash);
