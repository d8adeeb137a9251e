// Moving about a card's boxes, and adding them up.

const cellsIn = (element) => [...element.querySelectorAll(".cell")];
const rowsIn = (card, rows = "tr") => [...card.querySelectorAll(rows)].filter((row) => row.querySelector(".cell"));
const figureIn = (cell) => Number.parseInt(cell.value, 10) || 0;

export const isBlank = (element) => cellsIn(element).every((cell) => cell.value === "");

export function enter(cell) {
  cell?.focus();
  cell?.select();
  return Boolean(cell);
}

/** A box that can only hold one digit needs no Enter. */
export const isFull = (cell) => Number(cell.dataset.most) < 10 && /^\d$/.test(cell.value);

/** Go `steps` boxes on or back. False at the end of the card. */
export function step(cell, steps) {
  const cells = cellsIn(cell.form);
  return enter(cells[cells.indexOf(cell) + steps]);
}

/** Go to the same box of the row `steps` below, or to its last if it has fewer. False if there is no such row. */
export function climb(cell, steps) {
  const [rows, row] = [rowsIn(cell.form), cell.closest("tr")];
  const next = rows[rows.indexOf(row) + steps];
  return Boolean(next) && enter(cellsIn(next)[cellsIn(row).indexOf(cell)] ?? cellsIn(next).at(-1));
}

export function startsEmptyGame(cell) {
  const row = cell.closest("tbody tr");
  return row !== null && isBlank(row) && cellsIn(row)[0] === cell;
}

/** Go to the first game that has been neither typed nor keyed before. A forfeit is on the card too, so it is not passed over. */
export function begin(card) {
  const games = rowsIn(card, "tbody tr");
  const fresh = games.find((row) => isBlank(row) && !("keyed" in row.dataset));
  enter(cellsIn(fresh ?? (isBlank(card) ? card : rowsIn(card).at(-1)))[0]);
}

export function addUp(card) {
  for (const kind of ["points", "twenties"]) {
    let total = 0;
    for (const row of rowsIn(card, "tbody tr")) {
      const typed = cellsIn(row).filter((cell) => cell.name.includes(kind));
      const sum = isBlank(row) ? Number(row.dataset[kind] ?? 0) : typed.reduce((n, cell) => n + figureIn(cell), 0);
      row.querySelector(`[data-sum=${kind}]`)?.replaceChildren(isBlank(row) ? "" : sum);
      total += sum;
    }
    card.querySelector(`tfoot [data-sum=${kind}]`)?.replaceChildren(total);
  }
}
