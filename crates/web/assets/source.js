// Where the data come from: the API, or in a static export the scripts beside this one.
"use strict";

class Failure extends Error {
  constructor({ message, status, recording }) {
    super(message);
    Object.assign(this, { status, recording });
  }
}

const source = {
  // In a static export: the list of recordings, and the events of those that have been loaded.
  exported: null,
  loaded: new Map(),

  async request(path, { headers, ...options } = {}) {
    const sent = fetch(`api/${path}`, { ...options, headers: { ...headers, prefer: "status-in-body" } });
    const response = await sent.catch((error) => {
      throw options.signal?.aborted ? error : new Failure({ message: "The server cannot be reached." });
    });
    // The server's own answers are JSON with the status 200, so any other comes from something in front of it.
    if (response.ok && response.headers.get("content-type")?.includes("json")) return response;
    const message = `The server cannot be reached: a proxy answered in its place, with the status ${response.status}. Try again in a moment.`;
    throw new Failure({ message });
  },

  async get(path, query = {}) {
    const body = await (await source.request(`${path}?${new URLSearchParams(query)}`)).json();
    if (body.type === "failure") throw new Failure(body);
    return body;
  },

  async *events(path, options) {
    const reader = (await source.request(path, options)).body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk; !(chunk = await reader.read()).done; ) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop();
      for (const line of lines) yield JSON.parse(line);
    }
  },

  /** `token` is a secret with which `stop` can end the run. */
  attack(wish, code, token, signal) {
    const headers = { "content-type": "application/json", "x-stop-token": token, ...(code && { authorization: `Bearer ${code}` }) };
    return source.events("attack", { method: "POST", body: JSON.stringify(wish), headers, signal });
  },

  /** Whether the run was found. Another instance of the server does not know it. */
  async stop(token) {
    const options = { method: "POST", headers: { "x-stop-token": token }, signal: AbortSignal.timeout(3000) };
    return source.request("stop", options).then((response) => response.json()).then(({ stopped }) => stopped, () => false);
  },

  async recordings(query) {
    if (!source.exported) return source.get("recordings", query);
    const all = source.exported.filter((recording) => !query.end || recording.end === query.end);
    const [offset, page] = [Number(query.offset ?? 0), 50];
    return { total: all.length, offset, page, recordings: all.slice(offset, offset + page) };
  },

  async *recording(run, position, signal) {
    if (!source.exported) return yield* source.events(apiPath("recordings", run, position), { signal });
    const name = `${run}-${position}`;
    if (!source.exported.some((recording) => `${recording.run}-${recording.position}` === name)) {
      throw new Failure({ message: "There is no such recording." });
    }
    await new Promise((onload, onerror) =>
      document.head.append(hoodwink.el("script", { src: `recordings/${name}.js`, onload, onerror })));
    yield* source.loaded.get(name);
  },
};

const apiPath = (...parts) => parts.map(encodeURIComponent).join("/");
