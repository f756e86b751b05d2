/** Choosing the table's layout and card size by measuring, since names, clocks and containers all vary. */

const SMALLEST = 14;
const LARGEST = 46;

/** The layouts in felt.css. Lanes read less like a table, so they must give clearly larger cards to be chosen. */
const LAYOUTS = [
  { name: "wide", merit: 1.05 },
  { name: "tall", merit: 1 },
  { name: "lanes", merit: 0.85 },
];

/**
 * @param {HTMLElement} felt
 * @param {HTMLElement} grid
 * @param {number} capacity the most cards that a river may come to hold
 */
export function fit(felt, grid, capacity) {
  const rivers = /** @type {HTMLElement[]} */ ([...grid.querySelectorAll(".mj-river")]);

  /** @param {string} name */
  function use(name) {
    grid.dataset.layout = name;
    const columns = rivers.map((river) => Number(getComputedStyle(river).getPropertyValue("--columns")) || 6);
    rivers.forEach((river, index) => {
      river.style.setProperty("--rows", String(Math.ceil(capacity / columns[index])));
    });
  }

  /** @param {number} unit */
  function fits(unit) {
    grid.style.setProperty("--unit", `${unit}px`);
    return grid.offsetWidth <= felt.clientWidth && grid.offsetHeight <= felt.clientHeight;
  }

  function largestUnit() {
    let [low, high] = [0, LARGEST];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (fits(middle)) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  const tried = LAYOUTS.map(({ name, merit }) => {
    use(name);
    const unit = largestUnit();
    return { name, unit, worth: unit * merit };
  });
  const best = tried.reduce((first, second) => (second.worth > first.worth ? second : first));
  const cramped = best.unit < SMALLEST;
  use(cramped ? "lanes" : best.name);
  fits(Math.max(best.unit, SMALLEST));
  // Where even small cards do not fit, the table scrolls, by keyboard too.
  felt.classList.toggle("cramped", cramped);
  if (cramped) felt.tabIndex = 0;
  else felt.removeAttribute("tabindex");
}
