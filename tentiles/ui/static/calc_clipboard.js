// Cells that were copied in LibreOffice Calc. Its plain text drops empty rows and columns at the
// start, and turns line breaks into spaces, so only its HTML says what was copied.

function textOf(cell) {
  for (const note of cell.querySelectorAll("comment")) note.remove();
  for (const lineBreak of cell.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return cell.textContent.trim();
}

/** The lines of cells, or null if this is not Calc's HTML. A cell merged downwards is repeated. */
export function linesFromCalc(html) {
  if (!html.includes('<meta name="generator" content="LibreOffice')) return null;
  const table = new DOMParser().parseFromString(html, "text/html").querySelector("table");
  if (!table?.rows.length) return null;
  const lines = [...table.rows].map(() => []);
  [...table.rows].forEach((row, top) => {
    let left = 0;
    for (const cell of row.cells) {
      while (left in lines[top]) left += 1;
      const text = textOf(cell);
      for (const line of lines.slice(top, top + cell.rowSpan)) {
        for (let at = 0; at < cell.colSpan; at++) line[left + at] = at ? "" : text;
      }
    }
  });
  return lines.map((line) => Array.from(line, (text) => text ?? ""));
}
