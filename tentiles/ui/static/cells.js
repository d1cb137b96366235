// What a spreadsheet does to its cells, as plain functions that know nothing of the page.
//
// A table has `rows` and `columns`, as sheet.py describes them. A range has a `top`, a `bottom`, a
// `left` and a `right`, all included. Each edit gives a new table, with the range to select in it.
// A row that it leaves alone stays the same object, and so is not drawn again.

const SPOILT = "\ufffd!"; // as in sheet.py
const ORDER = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

export function keyOf({ id, meaning }) {
  return meaning || `#${id}`;
}

/** What a cell shows. */
export function textIn(row, column) {
  return (row[keyOf(column)] ?? "").split(SPOILT)[0];
}

export function isEmpty(row) {
  return !Object.values(row).some(Boolean);
}

export function rangeBetween(one, other) {
  return {
    top: Math.min(one.row, other.row),
    bottom: Math.max(one.row, other.row),
    left: Math.min(one.column, other.column),
    right: Math.max(one.column, other.column),
  };
}

function heightOf({ top, bottom }) {
  return bottom - top + 1;
}

function emptyRows(length) {
  return Array.from({ length }, () => ({}));
}

/** The rows, with lines of texts written under some keys from the row `top`. More are added. */
function written(rows, top, keys, lines) {
  const changed = lines.map((line, below) => {
    const row = rows[top + below] ?? {};
    if (keys.every((key, at) => (row[key] ?? "") === line[at])) return row;
    const cells = { ...row, ...Object.fromEntries(keys.map((key, at) => [key, line[at]])) };
    return Object.fromEntries(Object.entries(cells).filter(([, text]) => text));
  });
  return rows.toSpliced(top, changed.length, ...changed);
}

function keysIn({ columns }, { left, right }) {
  return columns.slice(left, right + 1).map(keyOf);
}

export function linesIn(table, range) {
  const keys = keysIn(table, range);
  const rows = table.rows.slice(range.top, range.bottom + 1);
  return rows.map((row) => keys.map((key) => row[key] ?? ""));
}

/** As a spreadsheet reads it from the clipboard. */
export function asClipboardText(lines) {
  const quoted = (text) => (/[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const shown = (cell) => quoted(cell.split(SPOILT)[0]);
  return lines.map((line) => line.map(shown).join("\t")).join("\n");
}

/** A range, filled by repeating some lines across and down. */
export function filled(table, range, lines) {
  const keys = keysIn(table, range);
  const repeated = Array.from({ length: heightOf(range) }, (_, below) => {
    const line = lines[below % lines.length];
    return keys.map((_, at) => line[at % line.length]);
  });
  return { ...table, rows: written(table.rows, range.top, keys, repeated), range };
}

/** With the range's first row in all its others. A range of one row takes the row above. */
export function filledDown(table, range) {
  const source = heightOf(range) > 1 ? range.top : Math.max(range.top - 1, 0);
  return filled(table, range, linesIn(table, { ...range, top: source, bottom: source }));
}

export function withColumn(columns, meaning, title = "") {
  const id = Math.max(...columns.map((column) => column.id), -1) + 1;
  return [...columns, { id, title, meaning }];
}

/** Lines from the range's first cell. If they fit it a whole number of times, they are repeated. */
export function pasted(table, range, lines) {
  const [height, width] = [lines.length, lines[0].length];
  const selectedWidth = range.right - range.left + 1;
  const fits = heightOf(range) % height === 0 && selectedWidth % width === 0;
  if (fits) return filled(table, range, lines);
  const usedWidth = Math.max(...lines.map((line) => line.findLastIndex(Boolean) + 1));
  let { columns } = table;
  while (columns.length < range.left + usedWidth) columns = withColumn(columns, null);
  const right = Math.min(range.left + width, columns.length) - 1;
  return filled({ ...table, columns }, { ...range, bottom: range.top + height - 1, right }, lines);
}

/** Lines under their headers, each to the column that its key names, or else to a new one. */
export function pastedUnderHeaders(table, top, [titles, ...lines], keys) {
  let { columns } = table;
  const sources = [];
  const targets = [];
  titles.forEach((title, at) => {
    let target = columns.findIndex((column) => keyOf(column) === keys[at]);
    if (target < 0) {
      if (!lines.some((line) => line[at])) return;
      target = columns.length;
      columns = withColumn(columns, keys[at] || null, title);
    }
    sources.push(at);
    targets.push(target);
  });
  const used = lines.map((line) => sources.map((at) => line[at]));
  const rows = written(table.rows, top, targets.map((at) => keyOf(columns[at])), used);
  const [left, right] = targets.length ? [Math.min(...targets), Math.max(...targets)] : [0, 0];
  return { rows, columns, range: { top, bottom: top + lines.length - 1, left, right } };
}

/** With as many empty rows above the range as it has. */
export function inserted(table, range) {
  const rows = table.rows.toSpliced(range.top, 0, ...emptyRows(heightOf(range)));
  return { ...table, rows, range };
}

/** Without the range's rows. One empty row always stays. */
export function removed(table, range) {
  const rest = table.rows.toSpliced(range.top, heightOf(range));
  const rows = rest.length ? rest : emptyRows(1);
  const top = Math.min(range.top, rows.length - 1);
  return { ...table, rows, range: { ...range, top, bottom: top } };
}

/** With the range's rows one place further down, or with a `step` of -1 further up. */
export function moved(table, range, step) {
  const [top, bottom] = [range.top + step, range.bottom + step];
  if (top < 0 || bottom >= table.rows.length) return { ...table, range };
  const moving = table.rows.slice(range.top, range.bottom + 1);
  const rows = table.rows.toSpliced(range.top, moving.length).toSpliced(top, 0, ...moving);
  return { ...table, rows, range: { ...range, top, bottom } };
}

function compared(one, other) {
  const difference = Number(one) - Number(other);
  return Number.isNaN(difference) ? ORDER.compare(one, other) : difference;
}

/** Whole rows, by a column: the range's if it has several, or else all. Empty cells go last. */
export function sorted(table, range, column, direction) {
  const { top, bottom } = heightOf(range) > 1 ? range : { top: 0, bottom: table.rows.length - 1 };
  const inOrder = table.rows.slice(top, bottom + 1).sort((...pair) => {
    const [one, other] = pair.map((row) => textIn(row, column));
    return one && other ? direction * compared(one, other) : Number(!one) - Number(!other);
  });
  return { ...table, rows: table.rows.toSpliced(top, inOrder.length, ...inOrder), range };
}

/** The column that had the meaning before keeps its cells, and is left for the user to name. */
export function withMeaning(table, index, meaning) {
  const columns = table.columns.map((column, at) => {
    if (at === index) return { ...column, meaning };
    return meaning && column.meaning === meaning ? { ...column, meaning: null } : column;
  });
  const renamed = new Map(columns.map((column, at) => [keyOf(table.columns[at]), keyOf(column)]));
  const rows = table.rows.map((row) =>
    Object.fromEntries(Object.entries(row).map(([key, text]) => [renamed.get(key) ?? key, text])),
  );
  const isLeftOver = (column) =>
    column.meaning === null && !column.title && !rows.some((row) => row[keyOf(column)]);
  return { rows, columns: columns.filter((column) => !isLeftOver(column)) };
}

export function withoutColumn(table, index) {
  const whole = { top: 0, bottom: table.rows.length - 1, left: index, right: index };
  return { rows: filled(table, whole, [[""]]).rows, columns: table.columns.toSpliced(index, 1) };
}
