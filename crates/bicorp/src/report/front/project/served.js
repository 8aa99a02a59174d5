// The project behind `bicorp serve`.
//
// The views know a project only by this interface, which `snapshot.js` implements too:
//   get(route, parameters), post(route, body)   the routes of the server
//   file(parameters)                            the content of an export
//   formats                                     those that each list can be exported in
//   holds                                       what a snapshot holds, or null for the project itself

function servedProject() {
  function unreachable() {
    throw new Refusal("The server does not answer. Start “bicorp serve” again, and open the address that it prints.");
  }

  async function request(address, options) {
    const response = await fetch(`api/${address}`, options).catch(unreachable);
    if (response.ok) return response;
    const { error } = await response.json().catch(() => ({}));
    throw new Refusal(error ?? `The server refused the request (status ${response.status}).`);
  }

  const read = (route, parameters = {}) => request(`${route}?${queryString(Object.entries(parameters))}`);
  const write = (route, body) =>
    request(route, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
  // An answer can be cut off after its headers. One that arrives whole and is not JSON is a fault, and stays one.
  const json = async (response) => JSON.parse(await response.text().catch(unreachable));
  const tables = ["xlsx", "csv"];
  return {
    get: async (route, parameters) => json(await read(route, parameters)),
    post: async (route, body) => json(await write(route, body)),
    file: async (parameters) => (await read("export", parameters)).blob().catch(unreachable),
    formats: {
      sentences: ["tmx", ...tables],
      bitext: ["tmx", ...tables],
      terms: ["tbx", "tbx3", ...tables],
      "document-pairs": tables,
      documents: tables,
      topics: tables,
      decisions: ["tsv", ...tables],
    },
    holds: null,
  };
}
