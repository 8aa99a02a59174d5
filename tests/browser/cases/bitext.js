// The rows of a bitext.

import assert from "node:assert/strict";

import { inServed } from "../support/cases.js";
import { SOURCE_SEGMENTS } from "../support/tab.js";

const rowsOf = (tab) =>
  tab.evaluate(() =>
    [...document.querySelectorAll(".rung")].map((row) =>
      [...row.querySelectorAll("p[lang]")].map((text) => text.textContent),
    ),
  );

inServed(
  "rows are merged, split, edited and exported by keyboard, and each change is undone",
  "bitext",
  async (tab) => {
    await tab.open();
    assert.deepEqual(await tab.texts("nav a"), ["Bitext", "History", "Exports"]);
    const rows = await rowsOf(tab);
    await tab.press("j", "j", "m");
    assert.deepEqual(
      (await rowsOf(tab))[1],
      [0, 1].map((side) => `${rows[1][side]} ${rows[2][side]}`),
    );
    await tab.press("s", "Enter");
    assert.deepEqual(await rowsOf(tab), rows);
    await tab.press("k", "e");
    await tab.type("dialog [name=source]", "The report");
    await tab.press("Enter");

    await tab.open("exports");
    const sources = await tab.inXml(await tab.export("bitext", "tmx"), SOURCE_SEGMENTS);
    assert.deepEqual(sources, ["The report", ...rows.slice(1).map(([source]) => source)]);
    await tab.open("history");
    assert.deepEqual(await tab.texts(".change > div > p:first-child"), [
      "Edited a row",
      "Split a row",
      "Merged two rows",
    ]);
    await tab.open("bitext");
    await tab.press("u", "u");
    assert.equal((await rowsOf(tab)).length, rows.length - 1);
    await tab.press("u");
    assert.deepEqual(await rowsOf(tab), rows);
  },
);

inServed("the focus is back on its row as soon as a form has been saved", "bitext", async (tab) => {
  await tab.open();
  await tab.press("j", "j", "e");
  await tab.type("dialog [name=source]", "The harbour");
  // In one call, since the time between two would hide a late focus.
  const spot = await tab.evaluate(async () => {
    const main = document.querySelector("main");
    await new Promise((resolve) => {
      const check = () => main.dataset.busy === "false" && resolve();
      new MutationObserver(check).observe(main, { attributeFilter: ["data-busy"] });
      document.querySelector("dialog form").requestSubmit();
    });
    return document.activeElement.dataset.spot;
  });
  assert.equal(spot, "row 1");
});

inServed("an edit of a row that another tab has changed is refused", "bitext", async (tab) => {
  await tab.open();
  await tab.press("j", "e");
  const other = await tab.another();
  await other.open();
  await other.press("j", "m");
  await tab.page.bringToFront();
  await tab.type("dialog [name=source]", "Too late");
  await tab.press("Enter");
  assert.match(await tab.text("dialog .failure"), /^Not saved/);
});
