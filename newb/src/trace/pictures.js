// Draws the screens that pictures.rs stored, as `Screen::to_svg` would. Their text is escaped already.
// @ts-check

/** @typedef {[width: number, look: number, text: string]} Piece */
/** @typedef {[row: number, column: number, width: number]} Cells */
/** @typedef {{rows: number[], cursor: [number, number] | null}} StoredScreen */

const [head, ...storedRows] = (document.getElementById("screens")?.textContent ?? "").split("\n");
/**
 * @type {{cell: [number, number], baseline: number, margin: number, font: string, ground: string, ink: string,
 *   columns: number, looks: [string | null, string, boolean][], screens: StoredScreen[]}}
 */
const stored = JSON.parse(head);
const [cellWidth, cellHeight] = stored.cell;

/** @param {Cells} cells @param {string} attributes @returns {string} */
function rectangle([row, column, width], attributes) {
  const [x, y] = [stored.margin + column * cellWidth, stored.margin + row * cellHeight];
  return `<rect x="${x}" y="${y}" width="${width * cellWidth}" height="${cellHeight}" ${attributes}/>\n`;
}

/** @param {number} number @param {Cells[]} frames @returns {string} */
function drawScreen(number, frames = []) {
  const { rows, cursor } = stored.screens[number];
  let [grounds, lines] = ["", ""];
  rows.forEach((rowNumber, row) => {
    let column = 0;
    for (const [width, look, text] of /** @type {Piece[]} */ (JSON.parse(storedRows[rowNumber]))) {
      const [background, attributes, hasLine] = stored.looks[look];
      if (background) grounds += rectangle([row, column, width], `fill="${background}"`);
      if (hasLine || /[^ ]/.test(text)) {
        const [x, y] = [stored.margin + column * cellWidth, stored.margin + row * cellHeight + stored.baseline];
        const spaces = text.includes(" ") ? ' xml:space="preserve"' : "";
        lines += `<text x="${x}" y="${y}" textLength="${width * cellWidth}"${spaces}${attributes}>${text}</text>\n`;
      }
      column += width;
    }
  });
  if (cursor) grounds += rectangle([...cursor, 1], `fill="${stored.ink}" opacity=".55"`);
  const [width, height] = [stored.columns * cellWidth, rows.length * cellHeight].map((size) => size + 2 * stored.margin);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<rect width="${width}" height="${height}" rx="8" fill="${stored.ground}"/>
<g shape-rendering="crispEdges">\n${grounds}</g>\n<g ${stored.font} fill="${stored.ink}">\n${lines}</g>
${frames.map((cells) => rectangle(cells, 'class="frame" rx="2"')).join("")}</svg>\n`;
}
