// Decisions outlast the page, a new run and a second tab, and one that cannot be saved says so.

import assert from "node:assert/strict";

import { inBoth, inFile, inServed } from "../support/cases.js";
import { jsonLines } from "../support/corpora.js";
import { RUN } from "../support/projects.js";
import { SOURCES } from "../support/tab.js";

const ONE_MORE = jsonLines([{ id: "en-more", title: "One more", text: "The bees left the garden in autumn." }]);

inBoth("decisions outlast a run with one more document", "example", async (tab, project) => {
  await tab.open("sentences");
  await tab.press("j", "a", "r");
  await tab.open("decisions");
  const decided = await tab.texts(SOURCES);
  project.write("en.jsonl", project.read("en.jsonl") + ONE_MORE);
  project.run(RUN);
  await tab.reload();
  assert.deepEqual([await tab.text(".tally"), await tab.texts(SOURCES)], ["2", decided]);
  await tab.open("map?q=One+more+bees");
  assert.ok((await tab.texts(".point a")).includes("One more"));
});

inFile(
  "a later decision in the file overrides the browser's, and a later one in the browser the file's",
  "example",
  async (tab, project) => {
    const verdict = () => tab.evaluate(() => document.querySelector(".choice").dataset.verdict);
    await tab.open("sentences");
    await tab.press("j", "a");
    await tab.open("exports");
    project.write("decisions.tsv", (await tab.export("decisions", "tsv")).replace("\taccept", "\treject"));
    project.run(`${RUN} --decisions decisions.tsv`);
    await tab.open("decisions");
    await tab.reload();
    assert.equal(await verdict(), "reject");
    await tab.press("j", "a");
    project.run(`${RUN} --decisions decisions.tsv`);
    await tab.reload();
    assert.equal(await verdict(), "accept");
  },
);

inBoth("the decisions file takes every kind of decision to another run", "example", async (tab, project) => {
  for (const [view, ...keys] of [
    ["sentences", "r", "a"],
    ["documents", "r"],
    ["terms", "x"],
  ]) {
    await tab.open(view);
    await tab.press("j", ...keys);
  }
  await tab.open("exports");
  project.write("given.tsv", await tab.export("decisions", "tsv"));
  const rows = project
    .read("given.tsv")
    .split("\n")
    .map((line) => line.split("\t"));
  project.run(`${RUN} -o undecided`);
  project.run(`${RUN} --decisions given.tsv -o next`);
  for (const [file, title] of [
    ["sentences", "source_text"],
    ["documents", "source_id"],
    ["terms", "source"],
  ]) {
    const [, rejected] = rows.find(([kind, , , decision]) => `${kind}s` === file && decision !== "accept");
    const standsIn = (folder) =>
      project.table(`${folder}/${file}.tsv`).some((row) => row[title] === rejected && row.decision !== "not a term");
    assert.deepEqual([standsIn("undecided"), standsIn("next")], [true, false], file);
  }
});

inBoth("two tabs stay in step", "example", async (tab) => {
  await tab.open("sentences");
  const other = await tab.another();
  await other.open("sentences");
  await other.press("j", "a");
  await tab.page.bringToFront();
  await tab.untilText(".tally", "1");
  assert.equal(await tab.count("[data-verdict=accept]"), 1);
  await tab.click(".choice:nth-child(2) [value=reject]");
  await other.page.bringToFront();
  await other.untilText(".tally", "2");
});

inServed("a page follows documents that are added while it is open", "example", async (tab, project) => {
  await tab.open("map?side=source");
  project.write("more.jsonl", ONE_MORE);
  project.run("add results --source more.jsonl");
  await tab.untilText(".list .status output", "38 of 70 documents");
});

inServed("a save that fails is shown, and what was typed is kept", "example", async (tab, project) => {
  await tab.open("terms");
  await project.close();
  await tab.press("j", "r");
  assert.match(await tab.text(".alerts [data-subject=saving]"), /^Not saved\. The server does not answer/);
  assert.equal(await tab.count("[data-verdict=reject]"), 0);
  await tab.press("t", "z", "Enter");
  assert.match(await tab.text("dialog .failure"), /^Not saved/);
  assert.equal(await tab.evaluate(() => document.querySelector("dialog input").value), "z");
});

inServed("an answer that is cut off is shown as a server that does not answer", "example", async (tab) => {
  await tab.open("exports");
  await tab.evaluate(() => {
    const cut = () => Promise.reject(new TypeError("The connection was closed"));
    window.fetch = async () => ({ ok: true, text: cut, json: cut, blob: cut });
  });
  await tab.click("[data-list=sentences] .main");
  assert.match(await tab.text(".alerts [data-subject=work]"), /^The server does not answer/);
  await tab.untilText(".alerts [data-subject=connection]", "The server does not answer");
});

inFile("a browser that will not store a decision says so, and it can still be downloaded", "example", async (tab) => {
  await tab.open("sentences");
  await tab.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await tab.press("j", "a");
  assert.match(await tab.text(".alerts"), /will not store/);
  await tab.open("exports");
  assert.match(await tab.export("decisions", "tsv"), /\taccept/);
  await tab.evaluate(() => (onbeforeunload = null));
});

inFile("what the first release's report left in the browser can be downloaded", "example", async (tab) => {
  await tab.open("terms");
  await tab.evaluate(() => localStorage.setItem(`bicorp-${"0a".repeat(16)}term\twind farm\tparc éolien`, "accept"));
  await tab.open("exports");
  const file = await tab.download("[data-file='earlier-decisions.tsv']", "earlier-decisions.tsv");
  assert.match(file, /\nterm\twind farm\tparc éolien\taccept/);
});
