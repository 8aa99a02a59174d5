// Everything can be reached, and read whole.

import assert from "node:assert/strict";

import { inBoth, inServed } from "../support/cases.js";
import { ENGLISH, FRENCH, longPair, MATCHES } from "../support/corpora.js";
import { PHONE, STATUS } from "../support/tab.js";

async function assertReading(tab, title) {
  assert.equal(await tab.view(), "document");
  assert.equal(await tab.text(".reading h2"), title);
  assert.equal(await tab.text(".reading .whole"), [...ENGLISH, ...FRENCH].find((one) => one.title === title).text);
  assert.ok(await tab.count(".neighbours a"));
}

inBoth(
  "a document opens, with its neighbours, from topics, the map, scores and a neighbour",
  "example",
  async (tab) => {
    for (const [view, link] of [
      ["topics", ".typical a"],
      ["map", ".point a"],
      ["scores", "td a.document"],
    ]) {
      await tab.open(view);
      const title = await tab.text(link);
      await tab.click(link);
      await assertReading(tab, title);
    }
    const title = await tab.text(".neighbours a");
    await tab.click(".neighbours a");
    await assertReading(tab, title);
  },
);

inBoth("Tab reaches a row of the map, and Enter opens it", "example", async (tab) => {
  await tab.open("map?q=Dunkirk");
  const isOnRow = () => tab.evaluate(() => document.activeElement.matches(".point a"));
  for (let presses = 0; !(await isOnRow()); presses += 1) {
    assert.ok(presses < 30);
    await tab.press("Tab");
  }
  await tab.press("Enter");
  await assertReading(tab, "A wind farm off the coast");
  assert.deepEqual(await tab.texts(".reading mark"), ["Dunkirk"]);
  assert.equal(await tab.text(".neighbours.target a"), FRENCH[0].title);
  assert.ok(await tab.count(".neighbours.source a"));
});

inBoth("the map searches whole texts, and folds ligatures and digits", "long", async (tab) => {
  await tab.open("map");
  for (const [query, title] of [
    ["VACCIN", "An inventory"],
    ["soeur", "Un inventaire"],
    ["4731", "Un inventaire"],
  ]) {
    await tab.search(query);
    assert.deepEqual(await tab.texts(".point a"), [title]);
    assert.equal(await tab.text(`.list ${STATUS}`), "1 of 71 documents");
  }
  await tab.click(".point a");
  assert.deepEqual(await tab.texts(".reading mark"), ["٤٧٣١"]);
});

inBoth("a document pair has both whole texts and all its matches", "long", async (tab) => {
  await tab.open("documents?q=inventory");
  await tab.press("j", "o");
  assert.deepEqual(
    await tab.texts(".pane .whole"),
    longPair().map((one) => one.text),
  );
  const matches = Number((await tab.text(".choice")).match(/(\d+) matching/)[1]);
  assert.ok(matches >= MATCHES, `${matches}`);
  assert.deepEqual([await tab.count(".source mark"), await tab.count(".target mark")], [matches, matches]);
  await tab.press("p");
  assert.equal(await tab.text(".dock output"), `Match ${matches} of ${matches}`);
});

inBoth("on a phone a match's partner is at hand, and stays through a scroll and a reload", "long", async (tab) => {
  await tab.resize(PHONE);
  await tab.open("pair?source=en-long&target=fr-long");
  await tab.click(".source mark", "In 1930");
  const assertAtHand = async () => {
    assert.match(await tab.text(".dock .target"), /^En 1930/);
    assert.equal(await tab.count("mark.lit"), 2);
    const { top, bottom } = await tab.evaluate(() =>
      document.querySelector(".dock .target").getBoundingClientRect().toJSON(),
    );
    assert.ok(top > 0 && bottom <= PHONE.height, `${top} to ${bottom}`);
  };
  await assertAtHand();
  await tab.page.mouse.move(5, 5);
  await tab.evaluate(() => scrollBy(0, 300));
  await assertAtHand();
  await tab.reload();
  await assertAtHand();
});

inBoth("search gives translations, aligned sentences with both marked, and other uses", "example", async (tab) => {
  await tab.open("search");
  await tab.search("ELECTRICITE");
  await tab.press("Enter");
  assert.equal(await tab.text(".translations .term"), "electricity");
  const marks = await tab.texts(".pairs .stop:first-child mark");
  assert.deepEqual(
    marks.map((text) => text.toLowerCase()),
    ["electricity", "électricité"],
  );
  await tab.click(".pairs .target .id a");
  assert.match(await tab.text(".reading .sought"), /\w+ \w+/);

  await tab.open("search?q=autumn");
  assert.ok((await tab.texts(".uses mark")).includes("autumn"));
  await tab.open("search?q=xylophone");
  assert.match(await tab.text(".frequency"), /is not in the/);
});

inServed("search says when it has only the words of a phrase", "example", async (tab) => {
  await tab.open("search?q=wind+farm");
  assert.equal(await tab.count(".results .caution"), 0);
  await tab.open("search?q=new+farm");
  assert.match(await tab.text(".results .caution"), /does not occur/);
});

inBoth("the overview says what its score counts, and Scores what each cause costs", "example", async (tab, project) => {
  const { va2, lg, contrast } = JSON.parse(project.read("results/comparability.json"));
  await tab.open();
  assert.match(await tab.text(".score"), new RegExp(`^They score ${Math.round(100 * va2)}%`));
  assert.match(await tab.text(".counted"), new RegExp(`VA2: a weighted share.*once, it is ${Math.round(100 * lg)}%`));
  await tab.open("scores");
  const [first] = contrast.source.untranslated_words;
  const [word, , lookedFor, cost] = await tab.texts("[data-table=source-words] tbody tr:first-child td");
  assert.equal(word, first.word);
  assert.ok(project.read("en-fr.tsv").includes(`\t${lookedFor.split(", ")[0]}\n`), lookedFor);
  assert.ok(Math.abs(cost / (100 * first.cost) - 1) < 0.05, cost);
  assert.match(await tab.text("[data-table=source-documents] td:last-child"), /^\+\d/);
});
