// A tab on a project, worked with real clicks and keys. Each step waits until the page is no longer busy.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync, rmSync, statSync, watch } from "node:fs";
import { join } from "node:path";

const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 740 };

/** Only so that a step that never ends fails. */
const DEADLINE_MILLISECONDS = 120_000;

/** Runs in the page. */
function untilIdle() {
  const main = document.querySelector("main");
  return new Promise((resolve) => {
    const check = () => main.dataset.busy === "false" && resolve();
    new MutationObserver(check).observe(main, { attributeFilter: ["data-busy"] });
    check();
  });
}

export class Tab {
  /** Opening a tab is slow, so the tests of one browser share theirs. */
  static async on(browser, project) {
    browser.tab ??= await new Tab().start(browser);
    await browser.tab.page.bringToFront();
    return Object.assign(browser.tab, { project, faults: [], others: [] });
  }

  async start(browser) {
    Object.assign(this, { browser, page: await browser.newPage(), faults: [] });
    this.page.setDefaultTimeout(DEADLINE_MILLISECONDS);
    this.page.on("pageerror", (error) => this.faults.push(error.stack ?? error));
    this.page.on(
      "console",
      (message) => /Content.Security.Policy/i.test(message.text()) && this.faults.push(message.text()),
    );
    this.page.on(
      "dialog",
      (dialog) => (dialog.type() === "beforeunload" || this.faults.push(dialog.message()), dialog.accept()),
    );
    await this.resize(DESKTOP);
    return this;
  }

  /** A second tab on the same project. */
  async another() {
    const other = Object.assign(await new Tab().start(this.browser), { project: this.project, faults: this.faults });
    this.others.push(other);
    return other;
  }

  /** Fails if the page has thrown, opened an alert, or been kept by its policy from fetching something. */
  assertSound() {
    assert.deepEqual(this.faults, []);
  }

  async leave() {
    await Promise.all(this.others.map((other) => other.page.close()));
    if (this.size !== DESKTOP) await this.resize(DESKTOP);
    if (this.page.url() !== "about:blank") await this.evaluate(() => localStorage.clear());
  }

  evaluate = (script, ...values) => this.page.evaluate(script, ...values);
  idle = () => this.evaluate(untilIdle);
  resize = (size) => this.page.setViewport((this.size = size));

  /** Loads the page, or goes to another of its addresses as if that were typed. */
  async open(hash = "") {
    if (this.page.url().startsWith(this.project.address)) {
      await this.navigate((to) => (location.hash = to), hash);
    } else {
      await this.load(() => this.page.goto(`${this.project.address}#${hash}`));
    }
  }

  /** Firefox may call a file loaded while the page before it, or a blank one, is still there. */
  async load(start) {
    await this.evaluate(() => (window.isLeft = true));
    await start();
    await this.page.waitForFunction(() => !window.isLeft && document.querySelector("[data-busy=false]") !== null);
  }

  async navigate(step, value) {
    await this.evaluate(
      () => void (window.arrived = new Promise((resolve) => addEventListener("popstate", () => resolve()))),
    );
    await this.evaluate(step, value);
    await this.evaluate(() => window.arrived);
    await this.idle();
  }

  back = () => this.navigate(() => history.back());

  reload = () => this.load(() => this.page.reload());
  focus = (selector) => this.evaluate((one) => document.querySelector(one).focus(), selector);

  texts = (selector) =>
    this.evaluate((all) => [...document.querySelectorAll(all)].map((one) => one.textContent), selector);
  text = async (selector) => (await this.texts(selector))[0];
  count = async (selector) => (await this.texts(selector)).length;
  view = () => this.evaluate(() => document.querySelector("[data-view]").dataset.view);

  /** For what another tab or program brings about. */
  untilText(selector, text) {
    const has = (all, words) => document.querySelector(all)?.textContent.includes(words);
    return this.page.waitForFunction(has, { polling: "mutation" }, selector, text).then(this.idle);
  }

  /** The place on the screen of the first match, or the first with some text. It is scrolled into sight. */
  place(selector, text) {
    return this.evaluate(
      (all, words) => {
        const found = [...document.querySelectorAll(all)].find((one) => !words || one.textContent.includes(words));
        if (!found) throw new Error(`Nothing is ${all} ${words ?? ""}`);
        const middle = ([box]) => [box.x + box.width / 2, box.y + box.height / 2];
        if (!found.contains(document.elementFromPoint(...middle(found.getClientRects()))))
          found.scrollIntoView({ block: "center" });
        return middle(found.getClientRects());
      },
      selector,
      text,
    );
  }

  async clickAt(x, y) {
    await this.page.mouse.click(x, y);
    await this.idle();
  }

  click = async (selector, text) => this.clickAt(...(await this.place(selector, text)));

  /** Each of `keys` is a key's name. */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.idle();
    }
  }

  /** Types over what a field holds. */
  async type(selector, text) {
    await this.evaluate(
      (field) => (document.querySelector(field).focus(), document.querySelector(field).select()),
      selector,
    );
    await (text ? this.page.keyboard.type(text) : this.page.keyboard.press("Backspace"));
    await this.idle();
  }

  search = (text) => this.type("[type=search]", text);

  /** Gives a menu or a slider a value. */
  async set(selector, value) {
    await this.evaluate(
      (control, to) => {
        document.querySelector(control).value = to;
        for (const name of ["input", "change"])
          document.querySelector(control).dispatchEvent(new Event(name, { bubbles: true }));
      },
      selector,
      value,
    );
    await this.idle();
  }

  /** Clicks a button, waits for its file, moves that to the project's folder and gives its text. */
  async download(selector, name) {
    const { downloads } = this.browser;
    for (const stray of readdirSync(downloads)) rmSync(join(downloads, stray), { force: true });
    // Firefox reserves the name with an empty file.
    const isWhole = () => readdirSync(downloads).join() === name && statSync(join(downloads, name)).size > 0;
    const watcher = watch(downloads);
    let deadline;
    const arrived = new Promise((resolve, reject) => {
      watcher.on("change", () => isWhole() && resolve());
      const giveUp = () => reject(new Error(`${name} did not arrive. The folder holds [${readdirSync(downloads)}].`));
      deadline = setTimeout(giveUp, DEADLINE_MILLISECONDS);
    });
    try {
      await Promise.all([this.click(selector), arrived]);
    } finally {
      clearTimeout(deadline);
      watcher.close();
    }
    renameSync(join(downloads, name), this.project.path(name));
    return readFileSync(this.project.path(name), "utf8");
  }

  /** Downloads from a card of the exports. */
  async export(list, format) {
    const card = `[data-list=${list}]`;
    await this.set(`${card} [name=format]`, format);
    return this.download(`${card} .main`, (await this.text(`${card} .main`)).replace("Download ", ""));
  }

  /** The texts of some elements of an XML file, which must be well formed. */
  inXml(content, selector) {
    return this.evaluate(
      (text, all) => {
        const parsed = new DOMParser().parseFromString(text, "application/xml");
        if (parsed.querySelector("parsererror")) throw new Error(`This is not XML: ${text}`);
        return [...parsed.querySelectorAll(all)].map((one) => one.textContent);
      },
      content,
      selector,
    );
  }
}

/** Selectors that many tests use. */
export const SOURCES = ".choice .source > [lang]:first-child";
export const SOURCE_SEGMENTS = "tuv:first-of-type seg";
export const STATUS = ".status output";
