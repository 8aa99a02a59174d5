// Forms that open over the page, where no refresh disturbs what is being typed.

function openDialogue(title, ...children) {
  const spot = focusedSpot();
  // The `close` event comes up to a frame later, and until the focus is back a key would be lost or meet another row.
  const dismiss = () => {
    if (!dialogue.isConnected) return;
    dialogue.close();
    dialogue.remove();
    if (!main.contains(document.activeElement)) refocus(spot);
  };
  const properties = { oncancel: dismiss, onclose: dismiss, ariaLabel: title };
  const dialogue = element("dialog", properties, element("h2", {}, title), children);
  document.body.append(dialogue);
  dialogue.showModal();
  return Object.assign(dialogue, { dismiss });
}

const closeButton = (label) =>
  element("button", { type: "button", onclick: ({ target }) => target.closest("dialog").dismiss() }, label);

/** If `submit` fails, the form stays open with what was typed, and says why. */
function openForm(title, verb, submit, ...fields) {
  const failure = element("p.failure", { role: "alert" });
  const button = element("button.main", {}, verb);
  const onsubmit = (event) => {
    event.preventDefault();
    if (button.disabled) return;
    button.disabled = true;
    busy(async () => {
      try {
        await submit();
        dialogue.dismiss();
      } catch (refusal) {
        [failure.textContent, button.disabled] = [refusal.message, false];
        if (!(refusal instanceof Refusal)) throw refusal;
      }
    });
  };
  // A segment is one line, so Enter saves. The key that opened the form must not type into it while it is held.
  const onkeydown = (event) => {
    if (event.repeat && !isTyping) return event.preventDefault();
    isTyping = true;
    if (event.key !== "Enter" || event.isComposing || event.target.matches("button")) return;
    event.preventDefault();
    form.requestSubmit();
  };
  let isTyping = false;
  const buttons = element("div.buttons", {}, closeButton("Cancel"), button);
  const form = element("form", { onsubmit, onkeydown }, fields, failure, buttons);
  const dialogue = openDialogue(title, form);
}

/** Asks for a text in each of `sides`, starting from `texts`, and gives `submit` them all. */
function askTexts({ title, verb = "Save", note, sides = SIDES, texts, isLong, mayBeEmpty, submit }) {
  const input = (side) =>
    element(isLong ? "textarea" : "input", {
      name: side,
      value: texts[side],
      lang: language(side),
      dir: texts[side] ? direction(texts[side]) : "auto",
      autocomplete: "off",
      autofocus: side === (sides.find((one) => !texts[one]) ?? sides.at(-1)),
    });
  const inputs = new Map(sides.map((side) => [side, input(side)]));
  const typed = () => {
    const values = both((side) => oneLine(inputs.get(side)?.value ?? texts[side]));
    const empty = SIDES.filter((side) => !values[side]);
    if (empty.length > (mayBeEmpty ? 1 : 0)) throw new Refusal(`The ${languageName(empty[0])} text is empty.`);
    return submit(values);
  };
  const fields = sides.map((side) => element("label.field", {}, sideName(side), inputs.get(side)));
  openForm(title, verb, typed, note && faint(note), fields);
}

/** Asks for a term's translation or, where neither side is given, for both. */
function askTerm(given = {}) {
  const [known] = Object.values(given);
  askTexts({
    title: known ? "Type a translation" : "Add a term",
    verb: "Accept",
    note: known && ["Of ", bold(isolated(known))],
    sides: SIDES.filter((side) => !given[side]),
    texts: { source: "", target: "", ...given },
    submit: (pair) => saveDecisions([{ kind: "term", ...pair, verdict: "accept" }]),
  });
}
