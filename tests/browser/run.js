// The page in real browsers, both served and as a file: `npm ci && npm test`.
//
// BICORP names the binary, which is otherwise the release build's. BROWSERS may name one of `chromium,firefox`, and
// CHROMIUM and FIREFOX their programs. ONLY keeps the tests whose names match it.

import { after, before, describe, test } from "node:test";

import "./cases/reading.js";
import "./cases/map.js";
import "./cases/address.js";
import "./cases/deciding.js";
import "./cases/keeping.js";
import "./cases/exports.js";
import "./cases/states.js";
import "./cases/bitext.js";
import { launch } from "./support/browsers.js";
import { CASES } from "./support/cases.js";
import { openProject, removeProjects } from "./support/projects.js";
import { Tab } from "./support/tab.js";

/** Only so that a hung browser fails its test. */
const PATIENCE = { timeout: 300_000 };

async function runCase(browser, mode, { project: name, body }) {
  const project = await openProject(name, mode);
  try {
    const tab = await Tab.on(browser, project);
    try {
      await body(tab, project);
      tab.assertSound();
    } finally {
      await tab.leave();
    }
  } finally {
    await project.close();
  }
}

for (const name of (process.env.BROWSERS ?? "chromium,firefox").split(",")) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch(name)), PATIENCE);
    after(() => browser?.close());
    for (const one of CASES) {
      for (const mode of one.modes) {
        const title = `${mode}: ${one.title}`;
        if (title.match(process.env.ONLY ?? "")) test(title, PATIENCE, () => runCase(browser, mode, one));
      }
    }
  });
}

after(removeProjects);
