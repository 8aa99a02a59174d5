// Controls whose values are settings of the address.

/** The value of a menu `{ name, options }`, where `options` are `[value, label]` and the first is the default. */
const chosenOption = ({ name, options }) =>
  (options.find(([value]) => String(value) === setting(name)) ?? options[0])[0];

/** `options` may hold `false`, for one that this project has no use for. */
const menuOf = (name, label, options) => ({ name, label, options: options.filter(Boolean) });

function menu({ name, label, options }, onChange) {
  const onchange = () => (amend({ [name]: select.value }), onChange());
  const select = element(
    "select",
    { name, onchange },
    options.map(([value, text]) => new Option(text, value ?? "")),
  );
  select.value = chosenOption({ name, options }) ?? "";
  return element("label", {}, label, select);
}

function searchField(label, handlers) {
  const properties = { type: "search", dir: "auto", value: setting("q"), placeholder: label, ariaLabel: label };
  return element("input", { ...properties, data: { viewKey: "/" }, ...handlers });
}

/** A box that filters as one types. Enter goes on to the first row. */
function searchBox(label, onChange) {
  const soon = settled(() => box.isConnected && onChange());
  const onkeydown = async ({ key, isComposing }) => {
    if (key !== "Enter" || isComposing) return;
    await idle();
    focusStop(main.querySelector(".stop"));
  };
  const box = searchField(label, { oninput: () => (amend({ q: box.value }), soon()), onkeydown });
  return box;
}

/** Buttons that turn the pages of `{ total, offset }`. `turn` is given the new offset and the direction. */
function pager({ total, offset }, size, turn) {
  if (total <= size && offset === 0) return false;
  const button = (label, value, to, disabled) =>
    element("button", { value, disabled, onclick: () => turn(to, Math.sign(value)) }, label);
  const [isFirst, isLast] = [offset === 0, offset + size >= total];
  return element(
    "div.pager",
    {},
    button("First", -2, 0, isFirst),
    button("Previous", -1, Math.max(0, offset - size), isFirst),
    element("span.faint", {}, `${count(offset + 1)}–${count(Math.min(total, offset + size))} of ${count(total)}`),
    button("Next", 1, offset + size, isLast),
    button("Last", 2, lastOffset(total, size), isLast),
  );
}

const lastOffset = (total, size) => size * Math.max(0, Math.ceil(total / size) - 1);
