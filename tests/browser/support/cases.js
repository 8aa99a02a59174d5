// The list of cases. Each has a project of `projects.js` to itself, and is given a tab and that project.

export const CASES = [];

const adding =
  (...modes) =>
  (title, project, body) =>
    CASES.push({ title, project, body, modes });

export const inBoth = adding("file", "served");
export const inFile = adding("file");
export const inServed = adding("served");
