// The address holds the place.

import assert from "node:assert/strict";

import { inBoth } from "../support/cases.js";
import { SOURCE_SEGMENTS, SOURCES, STATUS } from "../support/tab.js";

const placeOf = (tab) =>
  tab.evaluate(() => ({
    scroll: Math.round(scrollY),
    controls: [...document.querySelectorAll("main :is(input, select)")].map((control) => control.value),
    rows: document.querySelector(".rows").textContent,
  }));

inBoth("Back and a reload return to the same search, page and scroll", "long", async (tab) => {
  await tab.open("sentences");
  await tab.search("In 19");
  await tab.set("[name=show]", "all");
  await tab.click(".pager button", "Next");
  const link = await tab.place(".choice:nth-child(12) .id a");
  const before = await placeOf(tab);
  assert.ok(before.scroll > 0);
  await tab.clickAt(...link);
  assert.equal(await tab.view(), "document");
  await tab.back();
  assert.deepEqual(await placeOf(tab), before);
  await tab.reload();
  assert.deepEqual(await placeOf(tab), before);
});

inBoth(
  "an old search does not follow to a topic's map, and an empty list says why",
  "example",
  async (tab, project) => {
    await tab.open("map");
    await tab.search("xylophone");
    assert.match(await tab.text(".empty"), /No document .* “xylophone”/);
    await tab.click("nav a", "Topics");
    await tab.click(".topic header a");
    const members = project.column("results/clusters.tsv", "topic").filter((topic) => topic === "0");
    assert.equal(await tab.text(`.list ${STATUS}`), `${members.length} of 69 documents`);
  },
);

inBoth(
  "the slider keeps what a run at that precision does, through a reload and into the download",
  "example",
  async (tab, project) => {
    await tab.open("sentences");
    assert.deepEqual(await tab.texts(SOURCES), project.column("results/sentences.tsv", "source_text"));
    const kept = {};
    for (const percent of ["50", "99"]) {
      project.run(`recut results --precision 0.${percent} -o cut`);
      await tab.set("[type=range]", percent);
      kept[percent] = await tab.texts(SOURCES);
      assert.deepEqual(kept[percent], project.column("cut/sentences.tsv", "source_text").slice(0, 40));
    }
    assert.ok(kept[50].length > kept[99].length);
    await tab.click("nav a", "Exports");
    await tab.reload();
    assert.match(await tab.text("[data-list=sentences] .holds"), new RegExp(`${kept[99].length} .*99%`));
    assert.deepEqual(await tab.inXml(await tab.export("sentences", "tmx"), SOURCE_SEGMENTS), kept[99]);
  },
);

inBoth("a mistyped address shows a view, and throws nothing", "example", async (tab) => {
  const views = {
    "map/length": "map",
    constructor: "overview",
    "map?topic=99&camera=a_b&sort=toString&from=-1&q=%E0%A4": "map",
    "scores?source-words=99": "scores",
    "pair?source=en-01": "pair",
    "document?side=left&id=none": "document",
    "sentences?from=9999&show=__proto__&sentence-precision=7": "sentences",
  };
  for (const [address, view] of Object.entries(views)) {
    await tab.open(address);
    assert.deepEqual([await tab.view(), await tab.text(".alerts")], [view, ""], address);
  }
  assert.ok(await tab.count(".choice"));
  await tab.open("map/1");
  assert.equal(await tab.evaluate(() => document.querySelector("[name=topic]").value), "1");
});
