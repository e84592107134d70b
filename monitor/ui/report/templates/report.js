// Search and the chosen cell. It only shows, hides and marks what is on the page; without it, links still work.
const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const shownIn = (part) => all(".found:not([hidden])", part).length;
const cellOf = (place) => one(`.cell[href="#${place.id}"]`);

const words = matcher(JSON.parse(one("#matching").textContent));

let index;
let opened = [];

function search(query) {
  for (const mark of all("mark")) mark.replaceWith(mark.textContent);
  one("main").normalize();
  index ??= all(".found").map((element) => [element, words.read(textsOf(element).map((text) => text.data))]);
  const searching = query.trim() !== "";
  const terms = words.terms(query);
  for (const [element, held] of index) {
    element.hidden = searching && !(terms.length && terms.every((term) => term(held)));
    if (element.hidden) continue;
    for (const term of terms) textsOf(element).forEach((text) => highlight(text, term, words));
  }
  for (const list of opened) list.open = false;
  opened = all(".found:not(:has(> :not(details) mark)) > details:not([open]):has(mark)");
  for (const list of opened) list.open = true;
  for (const place of all(".place")) {
    const cell = cellOf(place);
    cell.classList.toggle("hit", searching && shownIn(place) > 0);
    cell.style.setProperty("--share", Math.min(1, 0.45 + shownIn(place) / 10));
  }
  for (const section of all("section")) section.hidden = searching && !shownIn(section);
  document.body.classList.toggle("searching", searching);
  const count = shownIn(document);
  const { none, one: single, many } = one("#matches").dataset;
  one("#matches").textContent = searching ? ([none, single][count] ?? many.replace("{n}", count)) : "";
}

const box = one("input");
box.hidden = false;
box.addEventListener("input", (event) => {
  if (event.isComposing) return;
  search(box.value);
  one(".places")?.scrollTo(0, 0);
  one("main").scrollIntoView();
});
box.addEventListener("compositionend", () => box.dispatchEvent(new Event("input")));

// A cell is an ordinary link, so Back returns from it.
function followAddress() {
  const named = all(".place").find((place) => `#${place.id}` === location.hash);
  const place = named ?? (location.hash ? one(".place.chosen") : firstChosen);
  if (!place) return;
  if (named?.hidden) {
    search((box.value = ""));
    place.scrollIntoView();
  }
  one(".place.chosen").classList.remove("chosen");
  place.classList.add("chosen");
  markCell(cellOf(place));
}
const firstChosen = one(".place.chosen");
addEventListener("hashchange", followAddress);
followAddress();

// For browsers that cannot open the lists by the style sheet.
addEventListener("beforeprint", () => {
  const closed = all("details:not([open])");
  for (const list of closed) list.open = true;
  addEventListener("afterprint", () => closed.forEach((list) => (list.open = false)), { once: true });
});
