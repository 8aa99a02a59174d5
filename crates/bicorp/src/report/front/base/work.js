// Work that takes time or may fail, and the parts of the page that follow the project.

const main = document.querySelector("main");

/** A failure that the user can act on, as opposed to a fault of the page. */
class Refusal extends Error {
  constructor(message, subject) {
    super(message);
    this.subject = subject;
  }
}

/** Shows a message until it is dismissed, or replaced by another on its subject. Without one, takes it away. */
function alertAbout(subject, message) {
  const alerts = document.querySelector(".alerts");
  const shown = alerts.querySelector(`[data-subject="${subject}"]`);
  if (shown?.firstChild.textContent === message) return;
  shown?.remove();
  if (!message) return;
  const dismiss = element("button", { onclick: () => alertAbout(subject) }, "Dismiss");
  alerts.append(element("p", { data: { subject } }, element("span", {}, message), dismiss));
}

let [unfinished, waiting] = [0, []];

/** Runs some work with the page marked as busy. Its failure is shown, never swallowed. */
async function busy(work) {
  [unfinished, main.dataset.busy] = [unfinished + 1, true];
  try {
    return await work();
  } catch (failure) {
    alertAbout(failure.subject ?? "work", failure.message);
    if (!(failure instanceof Refusal)) reportError(failure);
  } finally {
    if (--unfinished === 0) waiting.splice(0).forEach((resume) => resume());
    main.dataset.busy = unfinished > 0;
  }
}

const idle = () => new Promise((resume) => (unfinished ? waiting.push(resume) : resume()));

/** A function that acts only on the last of a burst of calls. */
function settled(action, milliseconds = 120) {
  let latest = 0;
  return (...values) =>
    busy(async () => {
      const turn = ++latest;
      await new Promise((resume) => setTimeout(resume, milliseconds));
      if (turn === latest) await action(...values);
    });
}

/** Gives `host` a `refresh`, which loads and draws. An answer that a later one has overtaken is dropped. */
function loading(host, load, draw) {
  let latest = 0;
  host.refresh = (cause) =>
    busy(async () => {
      const turn = ++latest;
      host.ariaBusy = true;
      try {
        const answer = await load();
        if (turn === latest) draw(answer, cause);
      } finally {
        if (turn === latest) host.ariaBusy = false;
      }
    });
  host.refresh();
  return host;
}

/** The same, and refreshed after every change to the project, so that no count goes stale. */
function live(host, load, draw) {
  host.classList.add("live");
  return loading(host, load, draw);
}

const refreshAll = (cause) => Promise.all([...document.querySelectorAll(".live")].map((host) => host.refresh(cause)));

function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
