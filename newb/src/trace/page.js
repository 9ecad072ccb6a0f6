// Shows one panel at a time: the one that the address names, or else the failure. Only that panel's
// screen and the thumbnails in view are drawn.
// @ts-check

/** A screen is shrunk to fit below its error, but no further than this. */
const LEAST_SCALE = 0.55;

const list = /** @type {HTMLElement} */ (document.querySelector("nav"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const timeline = /** @type {HTMLElement} */ (document.querySelector(".timeline"));
const entries = [...list.querySelectorAll("a")];
const root = document.documentElement;
let current = 0;

/** @returns {HTMLElement | null} */
function shownSection() {
  return main.querySelector("section:not([hidden])");
}

/** @param {string} hash */
function show(hash) {
  const find = (/** @type {string} */ wanted) => entries.findIndex((entry) => entry.hash === wanted);
  current = Math.max(0, find(hash) < 0 ? find(`#${list.dataset.first}`) : find(hash));
  const shown = entries[current]?.hash;
  for (const section of main.querySelectorAll("section")) section.hidden = `#${section.id}` !== shown;
  for (const link of document.querySelectorAll("a")) link.ariaCurrent = link.hash === shown ? "step" : null;
  // A step that changed nothing has no thumbnail, and the last one before it has its screen.
  const thumbnail = [...timeline.querySelectorAll("a")].findLast((link) => Number(link.hash.split("-")[1]) <= current);
  for (const link of [entries[current], thumbnail]) link?.scrollIntoView({ block: "nearest", inline: "nearest" });
  main.scrollTop = 0;
  showSide("after");
  // With the focus in the panel, Page Down and Space scroll it.
  shownSection()?.focus({ preventScroll: true });
}

/** @param {string} wanted "before" or "after" */
function showSide(wanted) {
  main.querySelector("figure svg")?.remove();
  const figure = shownSection()?.querySelector("figure");
  root.dataset.show = figure?.querySelector(`.picture.${wanted}`) ? wanted : "after";
  const picture = shownPicture();
  if (!picture) return;
  picture.innerHTML = drawScreen(Number(picture.dataset.screen), JSON.parse(picture.dataset.frames ?? "[]"));
  fit();
}

/** @returns {HTMLElement | null | undefined} */
function shownPicture() {
  return shownSection()?.querySelector(`.picture.${root.dataset.show}`);
}

/** Sizes the screen so that all of it is in view. If it cannot be, its last rows are. */
function fit() {
  const [picture, svg] = [shownPicture(), main.querySelector("figure svg")];
  if (!picture || !(svg instanceof SVGSVGElement)) return;
  const { width, height } = svg.viewBox.baseVal;
  const top = picture.getBoundingClientRect().top - main.getBoundingClientRect().top + main.scrollTop;
  const scales = [1, picture.clientWidth / width, Math.max(LEAST_SCALE, (main.clientHeight - top - 10) / height)];
  const scale = root.classList.contains("enlarged") ? 1 : Math.min(...scales);
  svg.style.width = `${width * scale}px`;
  root.classList.toggle("shrunk", Math.min(...scales) < 1);
  main.scrollTop = Math.max(0, top + height * scale + 10 - main.clientHeight);
}

function save() {
  const [picture, link] = [shownPicture(), document.createElement("a")];
  link.href = `data:image/svg+xml,${encodeURIComponent(drawScreen(Number(picture?.dataset.screen)))}`;
  link.download = `${picture?.dataset.name}.svg`;
  link.click();
}

/** @param {string} hash */
function go(hash) {
  history.replaceState(null, "", hash);
  show(hash);
}

addEventListener("hashchange", () => show(location.hash));
addEventListener("resize", fit);

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target).closest("button, a[href^='#']");
  if (target instanceof HTMLAnchorElement) {
    event.preventDefault();
    go(target.hash);
  } else if (target instanceof HTMLElement) {
    if (target.dataset.show) showSide(target.dataset.show);
    if ("save" in target.dataset) save();
    if ("enlarge" in target.dataset) {
      root.classList.toggle("enlarged");
      fit();
    }
  }
});

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const next = entries[current + ({ ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[event.key] ?? NaN)];
  const side = { ArrowLeft: "before", ArrowRight: "after" }[event.key];
  if (next) go(next.hash);
  if (side) showSide(side);
  if (next || side) event.preventDefault();
});

let drawing = Promise.resolve();
const thumbnails = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    if (!isIntersecting || !(target instanceof HTMLElement)) continue;
    thumbnails.unobserve(target);
    // One to a frame, so that keys are answered in between.
    drawing = drawing.then(async () => {
      await new Promise(requestAnimationFrame);
      target.innerHTML = drawScreen(Number(target.dataset.screen));
    });
  }
});
for (const thumbnail of timeline.querySelectorAll("div")) thumbnails.observe(thumbnail);

show(location.hash);
