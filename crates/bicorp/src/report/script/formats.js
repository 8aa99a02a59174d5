// The files that the page writes, in the forms that bicorp itself writes and reads.

const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';
const lines = (...parts) => parts.flat(Infinity).map((line) => `${line}\n`).join("");

/** Text for an element or an attribute. What XML 1.0 forbids is dropped, since no escape can carry it. */
function xml(text) {
  const allowed = text.replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, "");
  return allowed.replace(/[&<>"\t\n\r]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** A tag that tells the two sides apart, even if neither language is known. */
function fileTag(side) {
  const areAlike = language("source") === language("target") && language(side).split("-")[0] === "und";
  return areAlike ? `und-x-${side}` : language(side);
}

/** `units` are `{ source, target, properties }`. */
function tmxFile(units) {
  const unit = (pair) => [
    "    <tu>",
    Object.entries(pair.properties).map(([type, value]) => `      <prop type="${type}">${xml(value)}</prop>`),
    SIDES.map((side) => `      <tuv xml:lang="${xml(fileTag(side))}"><seg>${xml(pair[side])}</seg></tuv>`),
    "    </tu>",
  ];
  const header =
    `  <header creationtool="bicorp" creationtoolversion="${data.version}" segtype="sentence" o-tmf="bicorp" ` +
    `adminlang="en" srclang="${xml(fileTag("source"))}" datatype="plaintext"/>`;
  return lines(XML_DECLARATION, '<tmx version="1.4">', header, "  <body>", units.map(unit), "  </body>", "</tmx>");
}

/** Each of `concepts` has a list of `{ text, example, note }` for each side. */
function tbxFile(concepts) {
  const context = (example) =>
    `<descripGrp><descrip type="context">${xml(citedSentence(example))}</descrip>` +
    `<admin type="source">${xml(example.document)}</admin></descripGrp>`;
  const term = ({ text, example, note }) =>
    `          <tig><term>${xml(text)}</term>${example ? context(example) : ""}${note ? `<note>${note}</note>` : ""}</tig>`;
  const concept = (terms, at) => [
    `      <termEntry id="term-${at + 1}">`,
    SIDES.map((side) => [`        <langSet xml:lang="${xml(fileTag(side))}">`, terms[side].map(term), "        </langSet>"]),
    "      </termEntry>",
  ];
  const origin = `<fileDesc><sourceDesc><p>Chosen in a report of bicorp ${data.version}</p></sourceDesc></fileDesc>`;
  return lines(XML_DECLARATION, '<martif type="TBX" xml:lang="en">', `  <martifHeader>${origin}</martifHeader>`,
    "  <text>", "    <body>", concepts.map(concept), "    </body>", "  </text>", "</martif>");
}

/** A field that a spreadsheet takes neither for a formula nor for the start of a quotation. */
function tableField(text) {
  const guarded = text.replace(/^[=+\-@]/, "'$&");
  return guarded.includes('"') ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

function decisionsFile(rows) {
  const row = ({ kind, source, target, verdict }) => [kind, source, target, verdict].map(tableField).join("\t");
  return lines("bicorp decisions 1", "kind\tsource\ttarget\tdecision", rows.map(row));
}
