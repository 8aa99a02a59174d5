// Words and sentences that light up with their partners.

/** A text of `{ text, marks }`, where a mark is `[start, end, link]`. Partners have the same link. */
function marked(name, side, { text, marks }) {
  const piece = ([start, end, link], at) => [
    text.slice(marks[at - 1]?.[1] ?? 0, start),
    tinted(element("mark", { data: { link } }, text.slice(start, end)), link),
  ];
  return written(name, side, text, [marks.map(piece), text.slice(marks.at(-1)?.[1] ?? 0)]);
}

/** A text with some folded phrases marked. */
const withFound = (text, phrases) => ({ text, marks: findPhrases(text, phrases).map((span) => [...span, 0]) });

/** A mouse lights words as it passes. A finger lights them with a tap, and a swipe leaves them lit. */
function lightPartners({ target, type, pointerType }) {
  if (type === "pointerover" && pointerType !== "mouse") return;
  main.querySelectorAll(".linked mark.lit").forEach((mark) => mark.classList.remove("lit"));
  if (target.matches(".linked mark")) {
    const partners = target.closest(".linked").querySelectorAll(`mark[data-link="${target.dataset.link}"]`);
    partners.forEach((mark) => mark.classList.add("lit"));
  }
}
