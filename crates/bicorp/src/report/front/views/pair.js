// A document pair: both whole texts with all their matches. The chosen match stays at the foot of the screen with
// its partner, however far apart the two are in the texts.

function matchDock(texts) {
  const marksOf = (link) => [...texts.querySelectorAll(`mark[data-link="${link}"]`)];
  const links = [...new Set([...texts.querySelectorAll("mark")].map((mark) => Number(mark.dataset.link)))];
  const [position, shown] = [element("output"), element("div.shown")];
  const chosen = () => links.indexOf(wholeSetting("match"));

  function show() {
    const marks = marksOf(links[chosen()]);
    texts.querySelectorAll(".lit").forEach((mark) => mark.classList.remove("lit"));
    marks.forEach((mark) => mark.classList.add("lit"));
    position.value = marks.length
      ? `Match ${count(chosen() + 1)} of ${count(links.length)}`
      : "Choose a marked sentence to see its partner";
    const half = (side) =>
      marks.filter((mark) => mark.closest(`.${side}`)).map((mark) => written("p", side, mark.textContent));
    fill(shown, marks.length > 0 && columns(half));
    return marks;
  }

  /** On a wide screen each text scrolls in a pane of its own, and the sentence comes to the height of `beside`. */
  function align(mark, beside) {
    const pane = mark.closest(".pane");
    const level = beside?.getBoundingClientRect().top ?? pane.getBoundingClientRect().top + pane.clientHeight / 4;
    pane.scrollTop += mark.getBoundingClientRect().top - level;
  }

  function step(by) {
    amend({ match: links.at((Math.max(chosen(), by < 0 ? 0 : -1) + by) % links.length) });
    const marks = show();
    marks.forEach((mark) => align(mark));
    marks[0].scrollIntoView({ block: "nearest" });
  }

  texts.onclick = ({ target }) => {
    if (!target.matches("mark")) return;
    amend({ match: target.dataset.link });
    show()
      .filter((mark) => mark.closest(".pane") !== target.closest(".pane"))
      .forEach((mark) => align(mark, target));
  };
  const button = (label, viewKey, by) => element("button", { onclick: () => step(by), data: { viewKey } }, label);
  const controls = element("div.status", {}, position, button("Previous", "p", -1), button("Next", "n", 1));
  const dock = element("div.card.dock", { hidden: !links.length }, controls, shown);
  return Object.assign(dock, { reveal: () => show().forEach((mark) => align(mark)) });
}

async function pairView(view) {
  const asked = both(setting);
  const pair = await project.get("document-pair", asked);
  const pane = (side) =>
    element(
      "div.card.pane",
      { tabIndex: 0, ariaLabel: `The ${languageName(side)} text`, role: "region" },
      faint(sideName(side), " · ", documentLink(side, pair.ids[side])),
      pair.titles[side].text && marked("h3", side, pair.titles[side]),
      marked("p.whole", side, pair.texts[side]),
    );
  const texts = element("div.texts", {}, columns(pane));
  const dock = matchDock(texts);

  const verdict = element("div");
  live(
    verdict,
    () => project.get("document-pair", asked),
    ({ decision }) => {
      const spot = focusedSpot();
      const note = [newBadge(pair), " ", likelihood(pair.score)];
      fill(
        verdict,
        choice(
          "div.card.sole",
          { subject: documentSubject(pair), decision, note },
          element("h2", {}, "Document pair"),
          faint(joined([counted(pair.matches, "matching sentence"), sharedNames(pair)])),
        ),
      );
      if (spot !== focusedSpot()) refocus(spot);
    },
  );
  fill(view, verdict, texts, dock);
  dock.reveal();
}
