// The inputs of the tests: the example's documents, and variations on them.

import { readFileSync } from "node:fs";

const example = (name) => readFileSync(new URL(`../../../examples/${name}`, import.meta.url), "utf8");
const documents = (name) =>
  example(name)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export const [ENGLISH, FRENCH, DICTIONARY] = [documents("en.jsonl"), documents("fr.jsonl"), example("en-fr.tsv")];
export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Markup, a formula, quotes, a control character and a character of two UTF-16 units. */
export const AWKWARD = "=\"😀</script><!--<img src=x onerror=alert(1)>&amp;\u0001'";

export const MATCHES = 66;

const NOUNS = [
  ["apple", "pomme"],
  ["battery", "batterie"],
  ["bee", "abeille"],
  ["blade", "pale"],
  ["comet", "comète"],
  ["cup", "coupe"],
  ["flour", "farine"],
  ["flower", "fleur"],
  ["galaxy", "galaxie"],
  ["leaf", "feuille"],
  ["light", "lumière"],
  ["meat", "viande"],
  ["moon", "lune"],
  ["mountain", "montagne"],
  ["night", "nuit"],
  ["planet", "planète"],
  ["bread", "pain"],
  ["butter", "beurre"],
  ["cheese", "fromage"],
  ["chicken", "poulet"],
  ["coal", "charbon"],
  ["dam", "barrage"],
  ["garden", "jardin"],
  ["milk", "lait"],
  ["oven", "four"],
  ["pepper", "poivre"],
  ["cake", "gâteau"],
  ["bowl", "bol"],
  ["ball", "ballon"],
];

/** A long text and its translation, with words to search for at their very end. */
export function longPair() {
  const sentence = (side) => (_, at) => {
    const step = 1 + Math.floor(at / NOUNS.length) * 4 + (at % 4);
    const nouns = [0, 1, 2, 3, 4].map((place) => NOUNS[(at + place * step) % NOUNS.length][side]);
    return `${["In", "En"][side]} ${1900 + at}, ${nouns.slice(1).join(", ")} ${["and", "et"][side]} ${nouns[0]}.`;
  };
  const text = (side, end) => [...Array.from({ length: MATCHES }, sentence(side)), end].join(" ");
  return [
    { id: "en-long", title: "An inventory", text: text(0, "Nobody had thought of vaccines.") },
    {
      id: "fr-long",
      title: "Un inventaire",
      text: text(1, "Sa sœur habitait au numéro ٤٧٣١ depuis toujours, tout au fond de cette impasse."),
    },
  ];
}
