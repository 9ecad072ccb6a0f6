// Filters the list of tests, and gives their times in the reader's time zone.
// @ts-check
"use strict";

for (const time of document.querySelectorAll("time")) {
  if (time.dataset.ended) time.textContent = new Date(Number(time.dataset.ended) * 1000).toLocaleString();
}

const filter = /** @type {HTMLInputElement} */ (document.querySelector("input"));
filter.addEventListener("input", () => {
  for (const test of document.querySelectorAll("a")) {
    test.hidden = !`${test.className} ${test.textContent}`.toLowerCase().includes(filter.value.toLowerCase());
  }
});
