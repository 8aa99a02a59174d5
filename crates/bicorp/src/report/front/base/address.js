// The address holds the view and all its settings, as in `#sentences?q=wind&show=accepted`. The history entry
// holds the scroll and the focus. So Back, a reload and a copied link all lead to the same place.

/** The sliders' precisions, which go along from view to view. */
const LASTING = ["sentence-precision", "document-precision"];

let place = readAddress(location.hash);

function readAddress(hash) {
  const [, view, topic, query] = hash.match(/^#?([^/?]*)(?:\/([^?]*))?\??(.*)$/s);
  // Earlier reports named a topic's map `#map/3`.
  return { view, settings: new Map([...(topic ? [["topic", topic]] : []), ...new URLSearchParams(query)]) };
}

const queryString = (entries) =>
  String(new URLSearchParams(entries.filter(([, value]) => value != null && value !== "")));

function writeAddress(view, settings) {
  const query = queryString([...settings]);
  return query ? `#${view}?${query}` : `#${view}`;
}

const setting = (name) => place.settings.get(name) ?? "";

/** A setting that is a whole number within bounds, or else `null`. */
function wholeSetting(name, least = 0, most = 2 ** 31) {
  const number = /^\d+$/.test(setting(name)) ? Number(setting(name)) : NaN;
  return number >= least && number <= most ? number : null;
}

function addressOf(view, settings = {}) {
  return writeAddress(view, new Map([...Object.entries(settings), ...LASTING.map((name) => [name, setting(name)])]));
}

function link(name, view, settings, ...children) {
  const spot = writeAddress(view, Object.entries(settings));
  return element(name, { href: addressOf(view, settings), data: { spot } }, children);
}

/** An element with a `data-spot` can be found again once it has been redrawn. */
const focusedSpot = () => document.activeElement?.closest("[data-spot]")?.dataset.spot;
const findSpot = (spot) => [...main.querySelectorAll("[data-spot]")].find((one) => one.dataset.spot === spot);

/** What takes the focus for a spot: itself, or its first row. */
function focusableAt(spot) {
  const found = findSpot(spot);
  return found?.matches("a, button, .stop") ? found : found?.querySelector(".stop");
}

const refocus = (spot) => focusableAt(spot)?.focus({ preventScroll: true });

let isArriving = true;

function recordPlace() {
  const state = isArriving ? history.state : { scroll: scrollY, spot: focusedSpot() };
  history.replaceState(state, "", writeAddress(place.view, place.settings));
}

/** Browsers limit how often the address may be written. */
const recordPlaceSoon = settled((then) => then === place && recordPlace(), 60);

/** Changes settings of the view that is shown. */
function amend(changes) {
  Object.entries(changes).forEach(([name, value]) => place.settings.set(name, String(value ?? "")));
  recordPlaceSoon(place);
}

function go(view, settings) {
  recordPlace();
  history.pushState(null, "", addressOf(view, settings));
  arrive();
}

/** Shows what the address names, and returns to where the reader was in it. */
async function arrive() {
  const here = (place = readAddress(location.hash));
  const { scroll = 0, spot } = history.state ?? {};
  isArriving = true;
  showView();
  await idle();
  if (here !== place) return;
  isArriving = false;
  scrollTo(0, scroll);
  if (!history.state) main.querySelector(".sought")?.scrollIntoView({ block: "center" });
  if (main.contains(document.activeElement) && document.activeElement !== main) return;
  (focusableAt(spot) ?? main.querySelector(".first-focus") ?? main).focus({ preventScroll: true });
}

function followLink(event) {
  const href = event.target.closest("a")?.getAttribute("href");
  if (!href?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { view, settings } = readAddress(href);
  go(view, Object.fromEntries(settings));
}

function watchAddress() {
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => (document.querySelector("dialog")?.dismiss(), arrive()));
  addEventListener("beforeunload", recordPlace);
  let timer;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(recordPlace, 100);
  });
  document.addEventListener("click", followLink);
}
