// The installed browsers, headless and kept from their own background traffic.

import { existsSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";

import puppeteer from "puppeteer-core";

import { SCRATCH } from "./projects.js";

function program(setting, ...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env[setting] ?? paths.find(existsSync);
  if (!found) throw new Error(`Install ${names[0]}, or name its program in ${setting}.`);
  return found;
}

const chromium = (downloads) => ({
  executablePath: program("CHROMIUM", "chromium", "chromium-browser"),
  downloadBehavior: { policy: "allow", downloadPath: downloads },
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // As root, Chromium does not start with its sandbox.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
});

/** Puppeteer's own preferences already turn off updates and telemetry. */
const firefox = (downloads) => ({
  browser: "firefox",
  executablePath: program("FIREFOX", "firefox-esr", "firefox"),
  extraPrefsFirefox: {
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
    "browser.region.update.enabled": false,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disablePrefetch": true,
    // No name is looked up: the server is reached by its number.
    "network.dns.disabled": true,
    "network.trr.mode": 5,
  },
});

export async function launch(name) {
  const downloads = join(SCRATCH, `${name}-downloads`);
  mkdirSync(downloads);
  const options = { chromium, firefox }[name](downloads);
  const browser = await puppeteer.launch({ ...options, timeout: 120_000 });
  return Object.assign(browser, { downloads });
}
