// The decisions of a snapshot: those in the file, and the changes made since, which the browser keeps under the
// project's id. Each change is an item of its own, so that two tabs do not overwrite each other's work.

/** What a decision says, in a form to compare. */
const gistOf = (decision) =>
  decision?.verdict ? [decision.verdict, ...SIDES.map((side) => decision.wording?.[side] ?? "")].join("\t") : "";

/** The items whose names start with a prefix. Where storage is off there are none, and saving says so. */
function storedItems(prefix) {
  try {
    const names = Object.keys(localStorage)
      .filter((name) => name.startsWith(prefix))
      .sort();
    return names.map((name) => [name, localStorage.getItem(name)]);
  } catch {
    return [];
  }
}

function createJournal(projectId, fileDecisions) {
  const [prefix, revisionName] = [`bicorp/${projectId}/change/`, `bicorp/${projectId}/revision`];
  const inFile = new Map(fileDecisions.map((decision) => [subjectKey(decision), decision]));
  /** Changes that the browser would not keep. They last as long as the page. */
  const unsaved = new Map();
  let [changes, standing, revision, localWrites] = [[], inFile, null, 0];

  /** The later decision wins. Where the file's has no time, it is the later if it changed since the browser's. */
  function outranksFile(item, time) {
    const filed = inFile.get(subjectKey(item));
    return !item.filed && (filed?.time ? time > filed.time : item.over === gistOf(filed));
  }

  function replay() {
    const stored = storedItems(prefix).map(([, json]) => JSON.parse(json));
    changes = [...new Map([...stored.map((one) => [one.change, one]), ...unsaved]).values()];
    changes.sort(rising((one) => one.change));
    standing = new Map(inFile);
    for (const { time, items } of changes.filter((one) => !one.undone)) {
      for (const item of items.filter((one) => outranksFile(one, time))) {
        const { kind, source, target, verdict, wording } = item;
        if (verdict) standing.set(subjectKey(item), { kind, source, target, verdict, wording, time });
        else standing.delete(subjectKey(item));
      }
    }
  }

  /** Takes in what other tabs have done, and gives a value that differs after any change. */
  function catchUp() {
    const now = `${storedItems(revisionName)[0]?.[1]} ${localWrites}`;
    if (now !== revision) replay();
    return (revision = now);
  }

  function store(change) {
    try {
      localStorage.setItem(prefix + change.change, JSON.stringify(change));
      localStorage.setItem(revisionName, Math.random());
      unsaved.delete(change.change);
    } catch {
      unsaved.set(change.change, change);
      localWrites += 1;
      alertAbout(
        "storage",
        "This browser will not store your decisions. Download them under Exports before you leave.",
      );
      window.onbeforeunload = (event) => event.preventDefault();
    }
  }

  /** Once a run has taken a decision in, the file alone speaks for it, even if it is withdrawn there later. */
  function handOver() {
    const isTakenIn = (item) => {
      const filed = gistOf(inFile.get(subjectKey(item)));
      return !item.filed && filed !== item.over && filed === gistOf(item);
    };
    const taken = new Set(changes.flatMap((one) => one.items.filter(isTakenIn)).map(subjectKey));
    const isFiled = (item) => taken.has(subjectKey(item)) && item.over !== gistOf(inFile.get(subjectKey(item)));
    for (const change of changes.filter((one) => one.items.some(isFiled))) {
      store({ ...change, items: change.items.map((item) => ({ ...item, filed: item.filed || isFiled(item) })) });
    }
  }

  function record(decisions) {
    catchUp();
    const time = Date.now();
    const item = ({ kind, source, target, verdict, wording }) => ({
      kind,
      source: oneLine(source),
      target: oneLine(target),
      verdict: verdict || null,
      wording: both((side) => wording?.[side] ?? null),
      over: gistOf(inFile.get(subjectKey({ kind, source, target }))),
    });
    // Numbers rise even if the clock is set back, and two tabs hardly draw the same.
    const change = Math.max(1000 * time, changes.at(-1)?.change ?? 0) + 1 + Math.floor(999 * Math.random());
    store({ change, time, action: "decide", count: decisions.length, undone: false, items: decisions.map(item) });
    return { change, revision: catchUp() };
  }

  const isInForce = ({ undone, items, time }) => !undone && items.some((item) => outranksFile(item, time));
  const lastChange = () => changes.findLast(isInForce) ?? null;

  /** An undo has the negative of its change's number, and undoing it does that change again. */
  function undo({ change }) {
    catchUp();
    const found = changes.find((one) => one.change === Math.abs(change));
    const undone = change > 0;
    if (!found || found.undone === undone) throw new Refusal("Another tab has done that already.");
    store({ ...found, undone });
    return { change: -change, revision: catchUp() };
  }

  catchUp();
  handOver();
  return {
    catchUp,
    record,
    undo,
    lastChange,
    on: (key) => standing.get(key) ?? null,
    decisions: () => [...standing.values()],
    history: () => changes.map((one) => ({ ...one, superseded: !one.undone && !isInForce(one) })).reverse(),
  };
}

/** What the first release's reports left in this browser. Their keys name no project, so they are only offered. */
function earlierDecisions() {
  return storedItems("bicorp-").flatMap(([name, verdict]) => {
    const [, kind, source, target] = name.match(/^bicorp-[\da-f]{32}(\w+)\t(.*)\t(.*)$/) ?? [];
    return kind && verdict ? { kind, source, target, verdict } : [];
  });
}
