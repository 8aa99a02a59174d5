// What a decision is about. A subject is `{ kind, source, target }`: texts, or the ids of documents. A term with
// no target is the term itself, and rejecting that says that it is not a term.

const verdictOf = (row) => row.decision?.verdict ?? "";
const sentenceSubject = ({ texts }) => ({ kind: "sentence", ...both((side) => texts[side].text) });
const documentSubject = ({ ids }) => ({ kind: "document", ...ids });
const termSubject = (source, target = "") => ({ kind: "term", source, target });

const subjectKey = ({ kind, source, target }) => [kind, oneLine(source), oneLine(target)].join("\t");
