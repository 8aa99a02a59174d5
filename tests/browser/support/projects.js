// Projects made by the real binary. Each is made once, and every test gets a copy.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

import { AWKWARD, DICTIONARY, ENGLISH, FRENCH, jsonLines, longPair } from "./corpora.js";

const BINARY = resolve(process.env.BICORP ?? fileURLToPath(new URL("../../../target/release/bicorp", import.meta.url)));
export const SCRATCH = mkdtempSync(join(tmpdir(), "bicorp-browser-"));
export const removeProjects = () => rmSync(SCRATCH, { recursive: true });

export const RUN = "run en.jsonl fr.jsonl --dict en-fr.tsv --lang en,fr -k 5";

const corpora =
  (english, french, command = RUN) =>
  (project) => {
    project.write("en.jsonl", jsonLines(english));
    project.write("fr.jsonl", jsonLines(french));
    project.write("en-fr.tsv", DICTIONARY);
    project.run(command);
  };

const awkward = (document, number) => ({
  ...document,
  id: `${AWKWARD}${number}`,
  title: AWKWARD,
  label: AWKWARD,
  text: document.text.replaceAll(". ", ".\n").replace("The new wind", '="😀<b>&amp;\u0001 The new wind'),
});

const repeated = (documents) =>
  ["a", "b", "c"].flatMap((suffix) => documents.map((one) => ({ ...one, id: one.id + suffix })));

const RECIPES = {
  example: corpora(ENGLISH, FRENCH, `${RUN} --by label`),
  long: corpora([...ENGLISH, longPair()[0]], [...FRENCH, longPair()[1]]),
  topics: corpora(ENGLISH, FRENCH, `${RUN} --topics-only --by label`),
  /** Two topics: energy in both languages, and football with 24 English documents and one French. */
  strays: corpora(
    [...ENGLISH.slice(0, 8), ...repeated(ENGLISH.slice(16, 24))],
    [...repeated(FRENCH.slice(0, 8)), FRENCH[16]],
    `${RUN.replace("-k 5", "-k 2 --alpha 0.25")} --topics-only`,
  ),
  hardly: corpora(ENGLISH.slice(0, 16), FRENCH.slice(16), `${RUN} --topics-only`),
  partly: corpora(ENGLISH, FRENCH.slice(0, 16), `${RUN} --topics-only`),
  tiny: corpora(ENGLISH.slice(0, 3), FRENCH.slice(0, 3), RUN.replace(" -k 5", "")),
  mixed: corpora([...ENGLISH, ...FRENCH], FRENCH, `${RUN} --topics-only`),
  unknown: corpora(ENGLISH, FRENCH, RUN.replace("en,fr", "und,und")),
  awkward: corpora(ENGLISH.map(awkward), FRENCH, `${RUN} --segmented --precision 0 --by label`),
  added(project) {
    corpora(ENGLISH.slice(1), FRENCH.slice(1))(project);
    project.write("more-en.jsonl", jsonLines(ENGLISH.slice(0, 1)));
    project.write("more-fr.jsonl", jsonLines(FRENCH.slice(0, 1)));
    project.run("add results --source more-en.jsonl --target more-fr.jsonl");
  },
  /** The first release wrote the tables and no store, and had no share of translated tokens. */
  release(project) {
    corpora(ENGLISH, FRENCH)(project);
    const scores = JSON.parse(project.read("results/comparability.json"));
    project.write("results/comparability.json", JSON.stringify({ ...scores, translated_tokens: undefined }));
    rmSync(project.path("results/project.sqlite"));
  },
  arabic(project) {
    project.write("ar.tsv", "1\tNASA تدرس الشمس والقمر كل يوم\n2\tيشرب الطفل الحليب في المدرسة\n");
    project.write("zh.tsv", "1\tNASA每天研究太阳和月亮\n2\t孩子在学校喝牛奶\n");
    project.write(
      "words.tsv",
      "ar\tzh\nتدرس\t研究\nالشمس\t太阳\nوالقمر\t月亮\nالطفل\t孩子\nالحليب\t牛奶\nالمدرسة\t学校\n",
    );
    project.run("run ar.tsv zh.tsv --dict words.tsv --lang ar,zh --precision 0");
  },
  bitext(project) {
    project.write(
      "en.txt",
      "The Lisbon report\n\nMaria 😀 Santos opened the harbour in 1998. It cost 45 million euros; " +
        "nobody had expected so much. Was it worth it?\n",
    );
    project.write(
      "fr.txt",
      "Le rapport de Lisbonne\n\nMaria 😀 Santos a ouvert le port en 1998. Il a coûté 45 millions " +
        "d'euros. Personne n'en attendait autant. Cela en valait-il la peine ?\n",
    );
    project.run("bitext en.txt fr.txt --lang en,fr");
  },
};

class Project {
  constructor(folder) {
    this.folder = folder;
  }

  path = (name) => join(this.folder, name);
  read = (name) => readFileSync(this.path(name), "utf8");
  write = (name, content) => writeFileSync(this.path(name), content);
  run = (words) => execFileSync(BINARY, words.split(" "), { cwd: this.folder, encoding: "utf8", stdio: "pipe" });

  /** The rows of a TSV file, by the names in its header. */
  table(name) {
    const [header, ...rows] = this.read(name)
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => line.split("\t"));
    return rows.map((row) => Object.fromEntries(header.map((title, at) => [title, row[at]])));
  }

  column = (name, title) => this.table(name).map((row) => row[title]);

  async serve() {
    const options = { cwd: this.folder, stdio: ["ignore", "pipe", "ignore"] };
    this.server = spawn(BINARY, ["serve", "results", "--no-open", "--port", "0"], options);
    for await (const line of createInterface(this.server.stdout)) {
      this.address = line.match(/http:\S+/)?.[0];
      if (this.address) return;
    }
    throw new Error("The server printed no address.");
  }

  async close() {
    if (this.server?.kill()) await once(this.server, "exit");
  }
}

export async function openProject(name, mode) {
  const original = new Project(join(SCRATCH, name));
  if (!existsSync(original.folder)) {
    mkdirSync(original.folder);
    RECIPES[name](original);
  }
  const project = new Project(mkdtempSync(`${original.folder}-`));
  cpSync(original.folder, project.folder, { recursive: true });
  if (mode === "served") await project.serve();
  else project.address = pathToFileURL(project.path("results/report.html")).href;
  return project;
}
