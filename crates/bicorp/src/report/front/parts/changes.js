// Changes to the project: saving them in order, undoing them, and following those of other tabs.

const POLL_MILLISECONDS = 1000;
const desk = document.querySelector(".desk");

/** Says what has just happened, in the bar at the foot of the page. */
function announce(...words) {
  fill(desk.querySelector("output"), words);
  desk.hidden = false;
}

function decisionInWords({ kind, source, target, verdict, wording }) {
  if (kind === "term" && !(source && target))
    return [verdict === "reject" ? "Not a term: " : "A term: ", isolated(source || target)];
  const done = wording?.source || wording?.target ? "Edited" : { accept: "Accepted", reject: "Rejected" }[verdict];
  return [`${done ?? "Undecided"}: `, isolated(shortened(source, 40)), " – ", isolated(shortened(target, 40))];
}

function changeInWords({ action, count, items }) {
  if (action === "decide" && count === 1) return decisionInWords(items[0]);
  const named = {
    decide: counted(count, "decision"),
    import: `Took in ${counted(count, "decision")}`,
    edit: "Edited a row",
    merge: "Merged two rows",
    split: "Split a row",
    undo: "Undid a change",
  };
  return named[action] ?? action;
}

/** The last change, unless that was the reading of a decisions file, which a stray key must not take back. */
const undoable = () => (counts.undo?.action === "import" ? null : counts.undo);

function showCounts() {
  const [last, button] = [undoable(), desk.querySelector(".undo")];
  const words = fill(desk.querySelector("output"), last && changeInWords(last));
  [button.hidden, button.title] = [!last, `Undo this: ${words.textContent}`];
  desk.querySelector(".redo").hidden = true;
  desk.hidden = !last && !desk.querySelector(".keys").hasChildNodes();
  document.querySelector(".tally")?.replaceChildren(counts.decisions ? count(counts.decisions) : "");
}

let lastInTurn = Promise.resolve();

/** Changes and polls go one at a time, so that an undo follows what it undoes. */
function inTurn(work) {
  const turn = lastInTurn.then(work);
  lastInTurn = turn.catch(() => {});
  return turn;
}

async function catchUp(cause) {
  const before = counts;
  counts = await project.get("counts");
  if (counts.results === before.results) {
    showCounts();
    return refreshAll(cause);
  }
  await loadSummary();
  recordPlace();
  arrive();
}

let unsavedChanges = 0;

/** Saves a change, or throws. `onSaved` runs before the page is brought up to date. */
function save(route, body, onSaved) {
  unsavedChanges += 1;
  return inTurn(async () => {
    try {
      await project.post(route, body);
    } catch (failure) {
      // Under a subject of its own, so that no later message takes its place.
      throw failure instanceof Refusal
        ? new Refusal(`Not saved. ${failure.message[0].toUpperCase()}${failure.message.slice(1)}`, "saving")
        : failure;
    } finally {
      unsavedChanges -= 1;
    }
    onSaved?.();
    await catchUp(route === "undo" ? "other" : "own");
  });
}

const saveDecisions = (decisions, onSaved) => save("decide", { decisions }, onSaved);

/** Takes back the change that the bar names, and returns to its subject. */
function undo() {
  return busy(() =>
    inTurn(async () => {
      const last = undoable();
      if (!last) return announce("There is nothing to undo.");
      const { change } = await project.post("undo", { change: last.change });
      await catchUp("other");
      announce("Undone. ", changeInWords(last));
      // Undoing an undo does the change again.
      Object.assign(desk.querySelector(".redo"), {
        hidden: false,
        onclick: () => busy(() => save("undo", { change })),
      });
      if (last.action === "decide") focusStop(focusableAt(subjectKey(last.items[0])));
    }),
  );
}

/** Follows other tabs, and a `run` or `add` that rewrites the project. */
function poll() {
  return inTurn(async () => {
    const now = await project.get("revision");
    alertAbout("connection");
    if (now.revision !== counts.revision || now.results !== counts.results) await busy(() => catchUp("other"));
  }).catch((failure) => alertAbout("connection", failure.message));
}

function watchChanges() {
  desk.querySelector(".undo").onclick = undo;
  addEventListener("beforeunload", (event) => unsavedChanges > 0 && event.preventDefault());
  addEventListener("storage", poll);
  addEventListener("focus", poll);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  const again = () => setTimeout(async () => (document.hidden || (await poll()), again()), POLL_MILLISECONDS);
  again();
}
