// What the reader has accepted and rejected. A subject is `{ kind, source, target }`, and a verdict is
// "accept", "reject" or "".

/** A text as a table holds it. */
const oneLine = (text) => text.split(/[\p{Cc}\p{White_Space}]+/u).filter(Boolean).join(" ");

const subjectKey = ({ kind, source, target }) => [kind, oneLine(source), oneLine(target)].join("\t");

const verdicts = new Map(data.decisions.map((given) => [subjectKey(given), given.accepted ? "accept" : "reject"]));
const verdictOn = (subject) => verdicts.get(subjectKey(subject)) ?? "";

/** Every subject that has a verdict, with it. */
function decisions() {
  return [...verdicts].filter(([, verdict]) => verdict).map(([key, verdict]) => {
    const [kind, source, target] = key.split("\t");
    return { kind, source, target, verdict };
  });
}

/** Each verdict is an item of its own, so that two open tabs do not undo each other's work. */
function recallDecisions() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(data.review)).sort();
    names.forEach((name) => verdicts.set(name.slice(data.review.length), localStorage.getItem(name)));
  } catch {
    // Storage is switched off, which `decide` allows for.
  }
  paintDecisions();
}

function decide(subject, verdict) {
  verdicts.set(subjectKey(subject), verdict);
  try {
    localStorage.setItem(data.review + subjectKey(subject), verdict);
  } catch {
    // The decision would be lost with the page, so the browser asks first.
    window.onbeforeunload = (event) => event.preventDefault();
  }
  paintDecisions();
}

function paintChoice(made) {
  const verdict = (made.dataset.verdict = verdictOn(made.subject));
  made.querySelectorAll(".verdicts button").forEach((button) => (button.ariaPressed = button.value === verdict));
  return made;
}

function paintDecisions() {
  document.querySelectorAll(".choice").forEach(paintChoice);
  const total = [...verdicts.values()].filter(Boolean).length;
  document.querySelector(".tally")?.replaceChildren(total ? count(total) : "");
  document.dispatchEvent(new Event("decided"));
}

/** An element that shows a subject, with a note and the buttons that decide on it. */
function choice(name, subject, note, ...children) {
  const button = (value, sign, label) => {
    const onclick = () => decide(subject, verdictOn(subject) === value ? "" : value);
    return element("button", { value, onclick, title: label, ariaLabel: label }, sign);
  };
  const buttons = [button("accept", "✓", "Accept"), button("reject", "✕", "Reject")];
  const margin = element("div.verdicts", {}, element("span.faint", {}, note), buttons);
  return paintChoice(element(`${name}.choice`, { subject, tabIndex: -1 }, element("div", {}, children), margin));
}
