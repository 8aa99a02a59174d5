// The page's rarer states, and its looks.

import assert from "node:assert/strict";

import { inBoth, inFile, inServed } from "../support/cases.js";
import { PHONE } from "../support/tab.js";

/** Goes through every tab and some further addresses, at the width of a phone. */
async function assertEveryViewFits(tab, ...further) {
  await tab.resize(PHONE);
  await tab.open();
  const tabs = await tab.evaluate(() => [...document.querySelectorAll("nav a")].map((link) => link.hash.slice(1)));
  // The first tab is open, so it comes last: going to the current address would leave `navigate` waiting.
  for (const address of [...tabs.reverse(), ...further]) {
    await tab.open(address);
    const [width, text, alerts] = await tab.evaluate(() => [
      document.documentElement.scrollWidth,
      document.body.innerText,
      document.querySelector(".alerts").textContent,
    ]);
    assert.equal(await tab.view(), address.split("?")[0]);
    assert.ok(width <= PHONE.width, `${address} is ${width} wide`);
    assert.doesNotMatch(text, /undefined|NaN|null|false|\[object/, address);
    assert.equal(alerts, "", address);
  }
}

const tabsOf = async (tab) => (await tab.texts("nav a")).map((text) => text.trim()).join(" ");

inBoth("every view fits a phone, and terms take its whole width", "example", async (tab) => {
  await assertEveryViewFits(
    tab,
    "history",
    "search?q=wind",
    "document?side=source&id=en-01",
    "pair?source=en-01&target=fr-01",
    "terms",
  );
  assert.ok(await tab.evaluate(() => document.querySelector(".entry .choice > div").clientWidth > 0.75 * innerWidth));
});

inFile("every colour has a light and a dark form", "example", async (tab) => {
  await tab.open();
  const lightness = (scheme) =>
    tab.evaluate((chosen) => {
      document.documentElement.style.colorScheme = chosen;
      const { color, backgroundColor } = getComputedStyle(document.body);
      return [color, backgroundColor].map((colour) => colour.match(/\d+/)[0] > 128);
    }, scheme);
  assert.equal(await tab.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "light dark");
  assert.deepEqual(
    [await lightness("light"), await lightness("dark")],
    [
      [false, true],
      [true, false],
    ],
  );
});

for (const [project, verdict] of Object.entries({
  topics: /highly/,
  partly: /partly/,
  hardly: /hardly/,
  tiny: /too little/,
})) {
  inBoth(`the verdict can be “${verdict.source}”`, project, async (tab) => {
    await tab.open();
    assert.match(await tab.text(".verdict"), verdict);
  });
}

inBoth("three documents a side fill every view", "tiny", (tab) => assertEveryViewFits(tab));

inBoth("text in the other language brings a caution", "mixed", async (tab) => {
  await tab.open();
  assert.match(
    (await tab.texts(".caution")).join(),
    /Caution: about \d+% of the English corpus is in the other language/,
  );
});

inBoth("topics alone give a page to search and sort, with its fields", "topics", async (tab) => {
  await tab.open("sentences");
  assert.equal(await tabsOf(tab), "Overview Search Map Topics Scores Exports");
  assert.match(await tab.text(".steps"), /--topics-only/);
  await tab.open("topics");
  assert.deepEqual(await tab.texts(".topic .badge"), ["English only"]);
  await tab.search("EQUIPE");
  assert.equal(await tab.count(".topic"), 1);

  const values = () => tab.texts("[data-table=field-1] td:first-child");
  await tab.open("scores");
  await tab.click("[data-table=field-1] th button");
  await tab.reload();
  assert.deepEqual(await values(), ["gardening", "football", "energy", "cooking", "astronomy"]);
  await tab.search("cook");
  assert.deepEqual(await values(), ["cooking"]);
  await tab.open("search?q=wind");
  assert.ok(await tab.count(".uses mark"));
});

inBoth("a topic that lists a French document is not called English only", "strays", async (tab) => {
  await tab.open("topics?show=one-sided");
  assert.ok((await tab.texts(".topic:has(.target .typical a) .badge")).includes("Mostly English (1 French)"));
});

inBoth("what `add` brought is marked as new, and can be shown alone", "added", async (tab) => {
  await tab.open();
  await tab.click(".tiles a", "2 new documents");
  assert.deepEqual([await tab.count(".point"), await tab.count(".point .new")], [2, 2]);
  await tab.open("sentences?show=new");
  assert.deepEqual(new Set(await tab.texts(".source .id")), new Set(["en-01"]));
  assert.equal(await tab.count(".choice .new"), await tab.count(".choice"));
});

inServed("a folder of the first release opens, says what it lacks, and takes decisions", "release", async (tab) => {
  await assertEveryViewFits(tab);
  assert.match(await tabsOf(tab), /^Overview (Topics )?Documents Sentences Terms/);
  assert.ok(await tab.count(".caution"));
  await tab.open("scores");
  assert.deepEqual([await tab.count(".scores .card"), await tab.count(".plain")], [3, 0]);
  await tab.open("sentences");
  await tab.press("j", "a");
  assert.equal(await tab.text(".tally"), "1");
});

inBoth("Arabic runs right to left, and Chinese words are linked", "arabic", async (tab) => {
  await tab.open(`sentences?q=${encodeURIComponent("太阳")}`);
  const styles = () =>
    [...document.querySelectorAll(".choice p[lang]")].map((text) => [text.lang, getComputedStyle(text).direction]);
  assert.deepEqual(await tab.evaluate(styles), [
    ["ar", "rtl"],
    ["zh", "ltr"],
  ]);
  await tab.click("mark", "太阳");
  assert.deepEqual(await tab.texts("mark.lit"), ["الشمس", "太阳"]);
  // The key that is A on a Latin keyboard.
  await tab.evaluate(() =>
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "ش", code: "KeyA", bubbles: true })),
  );
  await tab.idle();
  assert.equal(await tab.text(".tally"), "1");
});
