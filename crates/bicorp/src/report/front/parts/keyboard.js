// Going through rows, and deciding, by keyboard. No key acts on a row that is out of sight, or while it is held.

/** How much of a row must show, in pixels, before a key may decide on it. */
const LEAST_SHOWN = 60;

const KEY_NAMES = {
  j: "next",
  k: "previous",
  a: "accept",
  r: "reject",
  c: "clear",
  e: "edit",
  t: "type",
  x: "not a term",
  o: "open",
  m: "merge",
  s: "split",
  n: "next match",
  p: "previous match",
  u: "undo",
  "/": "search",
};

function showKeys(keys) {
  const hint = (key) => element("span", {}, element("kbd", {}, key.toUpperCase()), ` ${KEY_NAMES[key]}`);
  fill(desk.querySelector(".keys"), [...keys].map(hint));
}

function isInSight(row) {
  const { top, bottom, height } = row.getBoundingClientRect();
  const foot = desk.offsetHeight ? desk.getBoundingClientRect().top : innerHeight;
  return Math.min(bottom, foot) - Math.max(top, 0) >= Math.min(0.8 * height, LEAST_SHOWN);
}

function focusStop(row) {
  row?.scrollIntoView({ block: "nearest" });
  row?.focus({ preventScroll: true });
}

/** The row after or before another or, if it `leavesCard`, the first of another card. */
function nextStop(from, step, leavesCard) {
  const all = [...main.querySelectorAll(".stop")];
  const beyond = step > 0 ? all.slice(all.indexOf(from) + 1) : all.slice(0, all.indexOf(from)).reverse();
  return beyond.find((row) => !leavesCard || !from.closest(".card")?.contains(row));
}

/** Moves the focus on from a row, and turns the page at the end. */
async function moveFocus(from, step, leavesCard = false) {
  if (!from || !isInSight(from)) {
    const all = [...main.querySelectorAll(".stop")];
    return focusStop(all.find(isInSight) ?? from ?? all[0]);
  }
  if (nextStop(from, step, leavesCard)) return focusStop(nextStop(from, step, leavesCard));
  // A decision that is being saved may yet draw a further row onto this page.
  await busy(async () => {
    await lastInTurn;
    const redrawn = focusableAt(from.dataset.spot);
    const next = redrawn && nextStop(redrawn, step, leavesCard);
    if (next) focusStop(next);
    else redrawn?.closest(".list")?.querySelector(`.pager [value="${step}"]:enabled`)?.click();
  });
}

/** What a key does to the row in focus, if anything. */
function rowAction(row, key) {
  const card = row.closest(".card") ?? row;
  if (row.decide && "arc".includes(key)) {
    return {
      // A term that has its translation needs no look at the other candidates.
      a: () => (row.decide("accept"), moveFocus(row, 1, true)),
      r: () => (row.decide("reject"), moveFocus(row, 1)),
      c: () => row.decide(null),
    }[key];
  }
  const button = row.querySelector(`[data-key="${key}"]`) ?? card.querySelector(`[data-key="${key}"]`);
  return button && (() => button.click());
}

function keyAction(key, row, isHeld) {
  const step = { j: 1, k: -1, ...(row && { arrowdown: 1, arrowup: -1 }) }[key];
  if (step) return () => moveFocus(row, step);
  if (!Object.hasOwn(KEY_NAMES, key)) return;
  const anywhere = main.querySelector(`[data-view-key="${key}"]`);
  if (anywhere) return anywhere.matches("input") ? () => (anywhere.focus(), anywhere.select()) : () => anywhere.click();
  // A view about one thing needs no focus to decide on it.
  row ??= main.querySelector(".stop.sole");
  const act = key === "u" ? undo : row && rowAction(row, key);
  if (!act || isHeld) return;
  if (key === "u" || isInSight(row)) return act;
  return () => (focusStop(row), announce("That row was out of sight, so nothing was done. Here it is."));
}

function onKey(event) {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || target.closest("dialog")) return;
  if (event.repeat && target.matches("button.action, .undo")) return event.key === "Enter" && event.preventDefault();
  if (target.matches("select, [type=search]")) return;
  if (event.key === "Enter" && target.matches(".stop")) return target.querySelector("[data-key=o]")?.click();
  // On an Arabic or Russian keyboard, a letter's key is known by its place.
  const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const act = keyAction(key.toLowerCase(), target.closest(".stop"), event.repeat);
  if (act) {
    event.preventDefault();
    act();
  }
}
