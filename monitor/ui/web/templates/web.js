// Keeps a page up to date, and presses its buttons in place. Without it, every link and form still works.
const REFRESH_SECONDS = 30;
const NOTICE_SECONDS = 10;
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [notice, newer] = [one("#notice"), one("#newer")];

let turn = 0; // an answer is dropped if a later request was made meanwhile
let isPressing = false;
let isOffline = false;
let noticeTimer;
let shownTag; // the ETag of the last refresh

async function load(address, options) {
  const response = await fetch(address, { ...options, signal: AbortSignal.timeout(40_000) });
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

function decorate() {
  if (one(".cell[aria-current]")) markCell(one(".cell[aria-current]"));
  if (!one("#matching")) return;
  const { tables, phrases } = JSON.parse(one("#matching").textContent);
  const words = matcher(tables);
  for (const term of phrases.flatMap((phrase) => words.terms(`"${phrase}"`)))
    for (const text of textsOf(one("main"))) highlight(text, term, words);
}

// The focus stays on its button or, if that row has gone, passes to the row that took its place.
function show(page, tag) {
  shownTag = tag;
  const focused = document.activeElement;
  const place = all("main li").indexOf(focused.closest("main li"));
  const [top, note] = [scrollY, one("#note")];
  one("main").replaceWith(one("main", page));
  one("#change").replaceWith(one("#change", page));
  document.title = page.title;
  if (note && note.value !== note.defaultValue && one("#note")) one("#note").value = note.value;
  newer.hidden = true;
  decorate();
  const next = (focused.id && document.getElementById(focused.id)) || all("main li")[place]?.querySelector("a");
  next?.focus({ preventScroll: true });
  scrollTo(0, top);
}

function tell(...content) {
  clearTimeout(noticeTimer);
  notice.replaceChildren(...content);
  const fade = () => (notice.matches(":hover, :focus-within") ? wait() : notice.replaceChildren());
  const wait = () => (noticeTimer = setTimeout(fade, NOTICE_SECONDS * 1000));
  if (!isOffline) wait();
}

const isTyping = () =>
  all("main input").some((input) => input.value !== input.defaultValue || input === document.activeElement);
const isReading = () => scrollY > 100 || !getSelection().isCollapsed || one("main :focus-visible");
const rowsOf = (page) => all("main li[id]", page).map((row) => row.id);

// Nothing moves under a reader's eyes or fingers: they are offered what is new.
async function refresh(isBusy = () => isTyping() || isReading()) {
  if (!one("main[data-live]") || document.hidden || isPressing) return;
  const own = ++turn;
  try {
    const { response, page } = await load(location.href);
    if (own !== turn) return;
    if (response.status >= 500) throw new Error(response.statusText);
    if (isOffline) notice.replaceChildren();
    isOffline = false;
    const tag = response.headers.get("ETag");
    if (tag && tag === shownTag) return;
    const hasMoved = !response.ok || response.redirected;
    if (isBusy()) {
      const shown = new Set(rowsOf(document));
      newer.hidden = !hasMoved && rowsOf(page).every((id) => shown.has(id));
    } else if (hasMoved) location.reload();
    else show(page, tag);
  } catch {
    isOffline = true;
    tell(notice.dataset.offline);
  }
}

async function press(address, options) {
  if (isPressing) return;
  [isPressing, isOffline] = [true, false];
  turn++;
  try {
    const { response, page } = await load(address, options);
    if (response.status === 401) return location.reload();
    if (!response.ok) return tell(one(".mistake", page)?.textContent ?? notice.dataset.failed);
    show(page);
    tell(...one("#notice", page).children);
    if (!options) history.replaceState(null, "", address);
  } catch {
    tell(notice.dataset.failed);
  } finally {
    isPressing = false;
  }
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || form.matches("[data-plain]")) return;
  event.preventDefault();
  const address = event.submitter?.getAttribute("formaction") ?? form.action;
  press(address, { method: "POST", body: new URLSearchParams(new FormData(form)) });
});
addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  press(link.href);
});
newer.addEventListener("click", async () => {
  await refresh(() => false);
  scrollTo(0, 0);
});
addEventListener("visibilitychange", () => refresh());
addEventListener("pageshow", (event) => event.persisted && refresh());
setInterval(() => refresh(), REFRESH_SECONDS * 1000);
decorate();
if (notice.children.length) tell(...notice.children);
else notice.replaceChildren();

// The server writes every time, in the zone that this cookie names.
const zone = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
if (!document.cookie.split("; ").includes(zone)) {
  document.cookie = `${zone}; path=/; max-age=31536000; samesite=lax`;
  refresh(isTyping);
}
