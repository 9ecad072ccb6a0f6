// Puts the rows that tests have added in order, counts them, and filters them. The filter is kept in
// the address, so that it is still there after Back.
// @ts-check

const list = /** @type {HTMLElement} */ (document.querySelector("nav"));
const filter = /** @type {HTMLInputElement} */ (document.querySelector("input"));
// A later row of a test replaces an earlier one.
const latest = new Map([...list.querySelectorAll("a")].map((row) => [row.href, row]));
const key = (/** @type {HTMLElement} */ row) => `${row.className} ${row.querySelector("small")?.textContent} ${row.textContent}`;
const keyed = [...latest.values()].filter((row) => !row.hidden).map((row) => ({ row, key: key(row) }));
const order = new Intl.Collator("en", { numeric: true });
const rows = keyed.sort((a, b) => order.compare(a.key, b.key)).map(({ row }) => row);
list.replaceChildren();
for (const row of rows) list.append(row);

for (const outcome of ["failed", "passed"]) {
  const badge = /** @type {HTMLElement} */ (document.querySelector(`.badge.${outcome}`));
  const count = rows.filter((row) => row.className === outcome).length;
  [badge.textContent, badge.hidden] = [`${count} ${outcome}`, count === 0];
}
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
for (const time of list.querySelectorAll("time")) {
  if (time.dataset.ended) time.textContent = dates.format(Number(time.dataset.ended) * 1000);
}

const apply = () => {
  const wanted = filter.value.toLowerCase();
  for (const row of rows) row.hidden = !`${row.className} ${row.querySelector("span")?.textContent}`.toLowerCase().includes(wanted);
};
filter.value = new URLSearchParams(location.hash.slice(1)).get("filter") ?? "";
apply();
filter.addEventListener("input", () => {
  history.replaceState(null, "", `#${new URLSearchParams({ filter: filter.value })}`);
  apply();
});
