// Words and sentences that light up with their partners.

/** A text of `{ text, marks }`. Marks count Unicode characters, where JavaScript's strings count UTF-16 units. */
function marked(name, side, { text, marks }) {
  const characters = Array.from(text);
  const slice = (start, end) => characters.slice(start, end).join("");
  const pieces = marks.map(([start, end, link], at) => {
    const mark = tinted(element("mark", {}, slice(start, end)), link);
    mark.dataset.link = link;
    return [slice(marks[at - 1]?.[1] ?? 0, start), mark];
  });
  return written(name, side, text, [pieces, slice(marks.at(-1)?.[1] ?? 0)]);
}

/** The marked stretches, by the number of their link. */
function stretches({ text, marks }) {
  const characters = Array.from(text);
  return marks.map(([start, end, link]) => [link, characters.slice(start, end).join("")]);
}

function lightPartners({ target }) {
  document.querySelectorAll("mark.lit").forEach((mark) => mark.classList.remove("lit"));
  if (target.matches("mark[data-link]")) {
    const partners = target.closest(".choice").querySelectorAll(`mark[data-link="${target.dataset.link}"]`);
    partners.forEach((mark) => mark.classList.add("lit"));
  }
}
