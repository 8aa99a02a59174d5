// Numbers, languages and topics in words.

const count = (number) => number.toLocaleString("en");
const plural = (number, noun) => (number === 1 ? noun : `${noun}s`);
const counted = (number, noun) => `${count(number)} ${plural(number, noun)}`;
const percent = (share) => `${Math.round(100 * share)}%`;
const moment = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

const language = (side) => summary.languages[side].tag;

/** A name that tells the sides apart, even where both have one language or an unknown one. */
function languageName(side) {
  const { name } = summary.languages[side];
  return name === summary.languages[otherSide(side)].name ? `${name} (${side})` : name;
}

const sideName = (side) => element(`span.side.${side}`, {}, languageName(side));

/** At most so many characters, with an ellipsis for the rest. */
function shortened(text, most) {
  const characters = Array.from(text);
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}

/** A topic's first key words, each in one language. */
function topicName(topic, words, side = "source") {
  const named = topic.keywords.slice(0, words).map((word) => word[side] ?? word[otherSide(side)]);
  return named.join(", ") || `topic ${topic.topic}`;
}

const swatch = (number) => tinted(element("span.swatch"), number);
