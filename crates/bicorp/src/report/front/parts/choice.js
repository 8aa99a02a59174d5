// Something to accept or reject.

/** A button that a key presses too, while the focus is in its row. The second click of a double click does nothing. */
function action(label, key, act, properties = {}) {
  const onclick = (event) => event.detail > 1 || act(event);
  return element("button.action", { onclick, ariaKeyShortcuts: key, data: { key }, ...properties }, label);
}

/** A row where `J` and `K` stop. */
const stop = (name, spot, ...children) => element(`${name}.stop`, { tabIndex: -1, data: { spot } }, children);

/** An element that shows a subject, with a note, further `actions` and the buttons that decide on it. */
function choice(name, { subject, decision, note, actions }, ...children) {
  const button = (verdict, sign, label) => {
    const toggle = () => made.decide(made.dataset.verdict === verdict ? null : verdict);
    return action(sign, label[0].toLowerCase(), toggle, { value: verdict, title: label, ariaLabel: label });
  };
  const buttons = [button("accept", "✓", "Accept"), button("reject", "✕", "Reject")];
  const margin = element("div.verdicts", {}, element("span.faint", {}, note), actions, buttons);
  const made = stop(`${name}.choice`, subjectKey(subject), element("div", {}, children), margin);

  function paint(verdict) {
    made.dataset.verdict = verdict ?? "";
    buttons.forEach((one) => (one.ariaPressed = one.value === verdict));
  }

  const saved = (verdict) => () => {
    // The row may have been redrawn while the change waited its turn.
    const shown = findSpot(made.dataset.spot);
    shown?.paint(verdict);
    shown?.closest(".rows > *")?.classList.add("lingering");
  };
  made.paint = paint;
  made.decide = (verdict) =>
    busy(() =>
      saveDecisions([{ ...subject, verdict, wording: (verdict && decision?.wording) || undefined }], saved(verdict)),
    );
  paint(decision?.verdict);
  return made;
}

const likelihood = (score) =>
  score != null && element("span", { title: "The probability that this is right" }, percent(score));
