// Accepting, rejecting, correcting and undoing.

import assert from "node:assert/strict";

import { inBoth } from "../support/cases.js";
import { SOURCE_SEGMENTS, SOURCES, STATUS } from "../support/tab.js";

const verdicts = (tab) =>
  tab.evaluate(() => [...document.querySelectorAll(".choice")].map((one) => one.dataset.verdict));

inBoth("a held key decides once, and U takes that back", "example", async (tab) => {
  await tab.open("sentences");
  await tab.press("j");
  for (let repeats = 0; repeats < 5; repeats += 1) await tab.page.keyboard.down("a");
  await tab.page.keyboard.up("a");
  await tab.idle();
  assert.deepEqual((await verdicts(tab)).slice(0, 2), ["accept", ""]);
  assert.equal(await tab.text(".tally"), "1");
  await tab.press("r", "u");
  assert.deepEqual((await verdicts(tab)).slice(0, 2), ["accept", ""]);
  await tab.press("u");
  assert.equal(await tab.text(".tally"), "");
  assert.ok(await tab.evaluate(() => document.activeElement.matches(".choice:first-child")));
  await tab.click(".redo");
  assert.deepEqual((await verdicts(tab)).slice(0, 2), ["accept", ""]);
});

inBoth("a key does not decide on a row that is out of sight", "example", async (tab) => {
  await tab.open("sentences");
  await tab.press("j");
  await tab.evaluate(() => scrollBy(0, 1200));
  await tab.press("r");
  assert.equal(await tab.text(".tally"), "");
  assert.match(await tab.text(".desk output"), /out of sight/);
  await tab.press("r");
  assert.equal((await verdicts(tab))[0], "reject");
});

inBoth("counts follow each decision, while the row stays where it is", "example", async (tab, project) => {
  const kept = project.table("results/sentences.tsv").length;
  await tab.open("sentences?show=undecided");
  const rows = await tab.texts(SOURCES);
  await tab.click(".choice [value=reject]");
  await tab.click(".choice:nth-child(2) [value=accept]");
  assert.deepEqual(await tab.texts(SOURCES), rows);
  assert.deepEqual((await verdicts(tab)).slice(0, 3), ["reject", "accept", ""]);
  assert.match(await tab.text(STATUS), new RegExp(`^${kept - 2} of`));
  assert.match(await tab.text(".slider output"), new RegExp(`With your decisions, ${kept - 1}\\.`));
  await tab.click("nav a", "Overview");
  assert.match(await tab.text(".tiles [href='#sentences']"), new RegExp(`^${kept - 1} sentence pairs.*1 accepted`));
});

inBoth("going on by keyboard through the undecided skips no row", "long", async (tab) => {
  await tab.open("sentences?show=undecided&from=40");
  const [next] = await tab.texts(SOURCES);
  await tab.open("sentences?show=undecided");
  await tab.focus(".choice:last-child");
  await tab.press("a");
  assert.ok((await tab.texts(".choice:focus .source > [lang]")).includes(next));
});

inBoth("a translation can be typed, a term added and another struck out", "example", async (tab) => {
  await tab.open("terms");
  const [first, second] = await tab.texts(".source .term");
  await tab.press("j", "t");
  await tab.page.keyboard.type("mot à moi");
  await tab.press("Enter");
  assert.equal(await tab.text(".entry [data-verdict=accept] .term"), "mot à moi");
  await tab.click(".entry:nth-child(2) button", "Not a term");
  assert.deepEqual(await tab.texts(".struck .term"), [second]);

  await tab.click("button.add");
  await tab.page.keyboard.type("tidal lagoon");
  await tab.press("Enter");
  assert.equal(await tab.text(".failure"), "The French text is empty.");
  await tab.type("dialog [name=target]", "lagon marémoteur");
  await tab.press("Enter");
  assert.deepEqual(await tab.texts(".entry:first-child .term"), ["tidal lagoon", "lagon marémoteur"]);

  await tab.open("exports");
  const terms = await tab.inXml(await tab.export("terms", "tbx"), "term");
  assert.deepEqual(terms.sort(), [first, "mot à moi", "tidal lagoon", "lagon marémoteur"].sort());
});

inBoth("an edited segment replaces the original in the memory, and the history has it", "example", async (tab) => {
  await tab.open("sentences");
  await tab.press("j", "e");
  await tab.type("dialog [name=source]", "Said better.");
  await tab.press("Enter");
  assert.deepEqual(await tab.texts(".wording"), ["Said better."]);
  await tab.open("exports?sentences-show=accepted");
  assert.deepEqual(await tab.inXml(await tab.export("sentences", "tmx"), SOURCE_SEGMENTS), ["Said better."]);
  await tab.open("history");
  assert.match(await tab.text(".change"), /^Edited: /);
  await tab.click(".change button");
  assert.equal(await tab.count(".change.undone"), 1);
  assert.equal(await tab.text(".tally"), "");
});
