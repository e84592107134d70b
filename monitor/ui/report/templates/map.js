// The map is one stop for Tab, and the arrow keys move between its cells. Without this, each cell is a stop.
function markCell(chosen) {
  for (const cell of document.querySelectorAll(".cell[href]")) {
    cell.tabIndex = cell === chosen ? 0 : -1;
    cell.ariaCurrent = cell === chosen ? "true" : null;
  }
}

addEventListener("keydown", (event) => {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!way || event.altKey || event.metaKey || !event.target.matches(".cell")) return;
  event.preventDefault();
  const centre = (cell) => {
    const { x, y, width, height } = cell.querySelector("polygon").getBBox();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = centre(event.target);
  const ahead = [...document.querySelectorAll(".cell[href]")]
    .map((cell) => {
      const [across, down] = [centre(cell)[0] - x, centre(cell)[1] - y];
      const [along, aside] = [across * way[0] + down * way[1], Math.abs(across * way[1] + down * way[0])];
      return { cell, along, distance: along + 2 * aside, isInLine: aside < along };
    })
    .filter((each) => each.isInLine);
  const next = ahead.sort((one, other) => one.distance - other.distance)[0]?.cell;
  if (!next) return;
  [event.target.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
});
