// Downloads, each of which first says what it holds.

const FORMAT_NAMES = {
  tmx: "TMX",
  tbx: "TBX",
  tbx3: "TBX version 3",
  xlsx: "Excel (xlsx)",
  csv: "CSV",
  tsv: "Decisions file (TSV)",
};

/** A menu of formats and a button for a list. `filters()` gives its selection. */
function exporter(list, filters, ...controls) {
  const options = project.formats[list].map((format) => new Option(FORMAT_NAMES[format], format));
  const format = element("select", { name: "format" }, options);
  const asked = () => ({ ...filters(), list, format: format.value });
  const describe = () => project.get("export", { ...asked(), count: 1 });
  const onclick = () => busy(async () => saveFile((await describe()).name, await project.file(asked())));
  const [holds, button] = [element("output.holds"), element("button.main", { onclick })];
  const tools = element("div.tools", {}, controls, element("label", {}, "Format", format));
  const made = element("div.exporter", { onchange: () => made.refresh() }, tools, holds, button);
  return live(made, describe, (file) => {
    fill(holds, prose(file.holds));
    [button.textContent, button.disabled] = [`Download ${file.name}`, file.count === 0];
  });
}

function openExport(list, filters) {
  openDialogue(
    "Export this selection",
    exporter(list, () => filters),
    element("div.buttons", {}, closeButton("Close")),
  );
}

/** A button for a file that the page writes from what it shows. */
const saveButton = (label, name, content) =>
  element("button", { data: { file: name }, onclick: () => busy(async () => saveFile(name, await content())) }, label);
