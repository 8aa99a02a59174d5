// The files that the page writes, in the forms that bicorp itself writes and reads.

const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';
const lines = (...parts) =>
  parts
    .flat(Infinity)
    .map((line) => `${line}\n`)
    .join("");

/** Drops what XML 1.0 forbids, since no escape can carry it. */
const allowedInXml = (text) => text.replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, "");

/** Text for an element or an attribute. */
const xml = (text) => allowedInXml(text).replace(/[&<>"\t\n\r]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** A tag that tells the two sides apart, even if neither language is known. */
function fileTag(side) {
  const areAlike = language("source") === language("target") && language(side).split("-")[0] === "und";
  return areAlike ? `und-x-${side}` : language(side);
}

/** `units` are `{ source, target, properties }`, and `holds` says what they are. */
function tmxFile(units, holds) {
  const property = ([type, value]) => (value ? `      <prop type="${type}">${xml(value)}</prop>` : []);
  const unit = (pair) => [
    "    <tu>",
    Object.entries(pair.properties).map(property),
    SIDES.map((side) => `      <tuv xml:lang="${xml(fileTag(side))}"><seg>${xml(pair[side])}</seg></tuv>`),
    "    </tu>",
  ];
  const header =
    `  <header creationtool="bicorp" creationtoolversion="${summary.version}" segtype="sentence" o-tmf="bicorp" ` +
    `adminlang="en" srclang="${xml(fileTag("source"))}" datatype="plaintext"><note>${xml(holds)}</note></header>`;
  return lines(XML_DECLARATION, '<tmx version="1.4">', header, "  <body>", units.map(unit), "  </body>", "</tmx>");
}

/** Each of `concepts` has a list of `{ text, example, notes }` for each side. */
function tbxFile(concepts, holds) {
  const context = ({ before, term, after, document }) =>
    `<descripGrp><descrip type="context">${xml(before + term + after)}</descrip>` +
    `<admin type="source">${xml(document)}</admin></descripGrp>`;
  const note = ([type, value]) => `<termNote type="${type}">${value}</termNote>`;
  const term = ({ text, example, notes = {} }) =>
    `          <tig><term>${xml(text)}</term>${Object.entries(notes).map(note).join("")}${example ? context(example) : ""}</tig>`;
  const concept = (terms, at) => [
    `      <termEntry id="term-${at + 1}">`,
    SIDES.map((side) => [
      `        <langSet xml:lang="${xml(fileTag(side))}">`,
      terms[side].map(term),
      "        </langSet>",
    ]),
    "      </termEntry>",
  ];
  const origin = `<fileDesc><sourceDesc><p>bicorp ${summary.version}. ${xml(holds)}</p></sourceDesc></fileDesc>`;
  return lines(
    XML_DECLARATION,
    '<martif type="TBX" xml:lang="en">',
    `  <martifHeader>${origin}</martifHeader>`,
    "  <text>",
    "    <body>",
    concepts.map(concept),
    "    </body>",
    "  </text>",
    "</martif>",
  );
}

/** A field that a spreadsheet takes neither for a formula nor for the start of a quotation. */
function tableField(value, separator) {
  if (typeof value !== "string") return String(value ?? "");
  const guarded = oneLine(value).replace(/^[=+\-@]/, "'$&");
  return guarded.includes('"') || guarded.includes(separator) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/** A header from the first record's names, and a line for each record. */
function tableLines(records, separator) {
  const line = (values) => values.map((value) => tableField(value, separator)).join(separator);
  return lines([Object.keys(records[0]), ...records.map(Object.values)].map(line));
}

/** The byte-order mark tells a spreadsheet that this is UTF-8. */
const csvFile = (records) => `\ufeff${tableLines(records, ",")}`;

function decisionRecord({ kind, source, target, verdict, wording }) {
  const decision = verdict === "reject" && !(source && target) ? "not a term" : verdict;
  return {
    kind,
    source,
    target,
    decision,
    source_wording: wording?.source,
    target_wording: wording?.target,
    source_language: language("source"),
    target_language: language("target"),
  };
}

const decisionsFile = (decisions) => lines("bicorp decisions 2") + tableLines(decisions.map(decisionRecord), "\t");

/** A figure on white paper, with a description of what it shows. */
function svgFile(width, height, holds, ...children) {
  const attributes = {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": "sans-serif",
    color: "#1d2430",
  };
  const figure = shape(
    "svg",
    attributes,
    shape("desc", {}, holds),
    shape("rect", { width, height, fill: "#fff" }),
    children,
  );
  return lines(XML_DECLARATION, allowedInXml(new XMLSerializer().serializeToString(figure)));
}
