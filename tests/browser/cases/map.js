// The map and the heat map.

import assert from "node:assert/strict";

import { inBoth, inFile } from "../support/cases.js";
import { PHONE } from "../support/tab.js";

/** Runs in the page. Gives the place on the screen of a pixel that a dot covers, and how many are covered. */
function paintedPixels() {
  const canvas = document.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const covered = [...Array(canvas.width * canvas.height).keys()].filter((at) => data[4 * at + 3] > 128);
  const { x, y } = canvas.getBoundingClientRect();
  const middle = covered[covered.length >> 1];
  return { total: covered.length, place: [x + (middle % canvas.width), y + Math.floor(middle / canvas.width)] };
}

/** Runs in the page. Gives, for each label, whether there is paint under it. */
function labelsOverDots() {
  const canvas = document.querySelector("canvas");
  return [...document.querySelectorAll(".labels text")].map((label) => {
    const { x, y, width, height } = label.getBBox();
    return canvas.getContext("2d").getImageData(x, y, width, height).data.some(Boolean);
  });
}

inBoth("a dot tells what it is and opens, and a search dims the others", "example", async (tab) => {
  await tab.open("map");
  const all = await tab.evaluate(paintedPixels);
  await tab.search("Dunkirk");
  const { total, place } = await tab.evaluate(paintedPixels);
  assert.ok(total > 0 && total < all.total / 10, `${total} of ${all.total}`);
  await tab.page.mouse.move(...place);
  await tab.untilText(".tip", "A wind farm off the coast");
  await tab.clickAt(...place);
  assert.equal(await tab.text(".reading h2"), "A wind farm off the coast");
});

inFile("every topic has a label, and no label hides a dot", "example", async (tab) => {
  await tab.open("map");
  assert.deepEqual(await tab.evaluate(labelsOverDots), Array(5).fill(false));
  await tab.click(".labels a");
  assert.notEqual(await tab.evaluate(() => document.querySelector("[name=topic]").value), "");
  await tab.resize(PHONE);
  await tab.open("overview");
  assert.deepEqual(await tab.evaluate(labelsOverDots), Array(5).fill(false));
});

inFile("the map zooms and pans by wheel, drag and keys, and a reload keeps the camera", "example", async (tab) => {
  const camera = () =>
    tab.evaluate(() => new URLSearchParams(location.hash.split("?")[1]).get("camera")?.split("_").map(Number));
  await tab.open("map");
  const [x, y] = await tab.place(".plane");
  await tab.page.mouse.move(x, y);
  await tab.page.mouse.wheel({ deltaY: -100 });
  await tab.page.waitForFunction(() => location.hash.includes("camera"));
  const [zoom, across] = await camera();
  assert.ok(zoom > 1);

  await tab.page.mouse.down();
  await tab.page.mouse.move(x + 40, y, { steps: 2 });
  await tab.page.mouse.up();
  await tab.idle();
  assert.equal(await tab.view(), "map");
  assert.ok((await camera())[1] < across);

  const picture = await tab.evaluate(paintedPixels);
  await tab.reload();
  assert.ok(Math.abs((await tab.evaluate(paintedPixels)).total / picture.total - 1) < 0.05);
  await tab.focus(".plane");
  await tab.press("=");
  assert.ok((await camera())[0] > 1.9 * zoom);
  await tab.press("0");
  assert.equal(await camera(), undefined);
});

inBoth("the heat map has a legend, and both figures save as SVG that says what it holds", "topics", async (tab) => {
  await tab.open("topics");
  const times = async (selector) =>
    (await tab.texts(selector)).filter((text) => text[0] === "×").map((text) => Number(text.slice(1)));
  const legend = await times(".heat .legend text");
  assert.deepEqual([legend[0], legend.at(-1)], [1, Math.max(...(await times(".heat text")))]);
  const heat = await tab.download("[data-file='heat-map.svg']", "heat-map.svg");
  assert.ok((await tab.inXml(heat, "text")).includes("Most above usual"));

  await tab.open("map?side=source");
  const map = await tab.download("[data-file='map.svg']", "map.svg");
  assert.deepEqual(await tab.inXml(map, "desc"), [
    "All 69 documents, coloured by topic; 32 outside the selection are pale.",
  ]);
});
