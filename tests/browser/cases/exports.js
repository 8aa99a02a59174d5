// Exports say what they hold, and users' text stays text in them and in the page.

import assert from "node:assert/strict";

import { inBoth, inFile, inServed } from "../support/cases.js";
import { AWKWARD } from "../support/corpora.js";
import { RUN } from "../support/projects.js";
import { SOURCE_SEGMENTS, SOURCES } from "../support/tab.js";

inBoth("a list exports its own selection, and says so", "example", async (tab) => {
  await tab.open("sentences?q=wind");
  const shown = await tab.texts(SOURCES);
  await tab.click(".status button", "Export");
  assert.match(await tab.text("dialog .holds"), new RegExp(`${shown.length} sentence pair.*wind`));
  const name = (await tab.text("dialog .main")).replace("Download ", "");
  assert.deepEqual(await tab.inXml(await tab.download("dialog .main", name), SOURCE_SEGMENTS), shown);
});

inBoth("tables download as CSV", "example", async (tab) => {
  const records = (csv) => csv.trim().split(/\r?\n/).length - 1;
  await tab.open("exports");
  assert.equal(records(await tab.export("documents", "csv")), 69);
  assert.equal(records(await tab.export("topics", "csv")), 5);
  await tab.open("scores");
  assert.equal(records(await tab.download("[data-file='field-1.csv']", "field-1.csv")), 5);
});

inServed("the server writes a workbook", "example", async (tab) => {
  await tab.open("exports");
  assert.match(await tab.export("sentences", "xlsx"), /^PK.*xl\/worksheets/s);
});

inFile("a snapshot names no local path", "example", async (tab, project) => {
  project.run(RUN.replace(/\S+\.(jsonl|tsv)/g, project.path));
  await tab.open("scores");
  assert.match(await tab.text(".tables h3:has(.side)"), /en\.jsonl/);
  assert.ok(!project.read("results/report.html").includes(project.folder));
});

inFile("downloads tell two unknown languages apart", "unknown", async (tab) => {
  await tab.open("exports");
  assert.match(await tab.export("sentences", "tmx"), /xml:lang="und-x-source".*xml:lang="und-x-target"/s);
});

inBoth("awkward text stays text in the page and its downloads", "awkward", async (tab, project) => {
  await tab.open(`sentences?q=${encodeURIComponent("😀<b>")}`);
  const [sentence] = await tab.texts(SOURCES);
  assert.ok(sentence.startsWith('="😀<b>&amp;\u0001 The new wind farm'), sentence);
  await tab.click("mark", "electricity");
  assert.deepEqual(await tab.texts("mark.lit"), ["electricity", "électricité"]);
  await tab.press("a");
  await tab.click(".id a");
  assert.equal(await tab.text(".reading h2"), AWKWARD);
  for (const [view, content] of Object.entries({
    "search?q=wind": ".uses mark",
    map: ".point",
    topics: ".topic",
    documents: ".choice",
    terms: ".entry",
    scores: "[data-table=field-1] td",
    decisions: ".choice",
    history: ".change",
    exports: "[data-list]",
  })) {
    await tab.open(view);
    assert.equal(await tab.view(), view.split("?")[0]);
    assert.ok(await tab.count(`[data-view] ${content}`), view);
    assert.equal(await tab.count("img, .choice b"), 0, view);
  }

  assert.ok((await tab.inXml(await tab.export("sentences", "tmx"), "seg")).includes(sentence.replace("\u0001", "")));
  assert.match(await tab.export("sentences", "csv"), /,"'=""😀<b>&amp;/);
  project.write("decisions.tsv", (await tab.export("decisions", "tsv")).replace("\taccept", "\treject"));
  project.run(`${RUN} --segmented --precision 0 --decisions decisions.tsv -o next`);
  const kept = project.column("next/sentences.tsv", "source_text");
  assert.ok(kept.length > 0 && kept.every((text) => !text.includes("<b>")));
});
