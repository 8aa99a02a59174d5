// Going through pairs and terms by keyboard.

/** Moves the focus to the next choice in a direction that `isWanted`, drawing more rows at the end. */
function moveFocus(view, from, step, isWanted = () => true) {
  const next = () => {
    const all = [...view.querySelectorAll(".choice")];
    if (!from) return all.find((one) => one.getBoundingClientRect().top > 0);
    return (step > 0 ? all.slice(all.indexOf(from) + 1) : all.slice(0, all.indexOf(from)).reverse()).find(isWanted);
  };
  if (step > 0 && !next()) view.querySelector(".more:not([hidden])")?.click();
  next()?.scrollIntoView({ block: "nearest" });
  next()?.focus({ preventScroll: true });
}

function actions(view, current) {
  const anywhere = {
    j: () => moveFocus(view, current, 1),
    k: () => moveFocus(view, current, -1),
    "/": () => view.querySelector("[type=search]")?.focus(),
  };
  if (!current) return anywhere;
  const card = current.closest(".card");
  return {
    ...anywhere,
    arrowdown: anywhere.j,
    arrowup: anywhere.k,
    // A term that has its translation needs no look at the other candidates.
    a: () => (decide(current.subject, "accept"), moveFocus(view, current, 1, (other) => !card.contains(other))),
    r: () => (decide(current.subject, "reject"), moveFocus(view, current, 1)),
    u: () => decide(current.subject, ""),
    o: () => current.querySelector("summary")?.click(),
  };
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const [view, { target }] = [document.querySelector("main > :not([hidden], noscript)"), event];
  if (target.matches("[type=search]")) {
    if (event.key === "Enter") moveFocus(view, null, 1);
    return;
  }
  // On an Arabic or Russian keyboard, a letter's key is known by its place.
  const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const action = actions(view, target.closest(".choice"))[key.toLowerCase()];
  if (action) {
    event.preventDefault();
    action();
  }
}
