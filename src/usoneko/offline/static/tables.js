/** The worker that runs the service. When another tab has played on, it starts again from what that tab stored. */
import { giveUp, post, startPython } from "./runtime.js";
import { Store } from "./store.js";

const TRY_LATER = 1013;

/** @type {Store | null} null where storage is forbidden */
let store = null;
/** @type {any} */
let Host = null;
/** @type {any} */
let host = null;
/** @type {Promise<unknown>} each message waits for the one before it to be handed over */
let queue = Promise.resolve();
/** @type {Map<number, {resolve(answer: unknown): void, progress(share: number): void}>} */
const jobs = new Map();
let jobCount = 0;

/** @type {(job: Uint8Array, breakable: boolean, progress: (share: number) => void) => Promise<unknown>} */
const engine = (job, breakable, progress) =>
  new Promise((resolve) => {
    const id = jobCount++;
    jobs.set(id, { resolve, progress });
    post({ type: "job", id, job, breakable });
  });

/** @param {Uint8Array} image */
function open(image) {
  /** @type {(changed: [number, Uint8Array][], count: number) => Promise<boolean>} */
  const keep = async (changed, count) => {
    if (host !== opened) return false;
    if (!store || (await store.write(changed, count))) return true;
    // Its pages connect again, and send again whatever was not answered.
    if (await store.isStale().catch(() => false)) close();
    return false;
  };
  const opened = Host(image, keep, engine);
  host = opened;
}

function close() {
  host?.close();
  host = null;
  jobs.clear();
}

/** @param {any} site */
async function start(site) {
  const pyodide = await startPython(site, ["app.pack"]);
  const gc = pyodide.pyimport("gc");
  gc.disable(); // what is imported stays, so collecting meanwhile only takes time
  Host = pyodide.pyimport("usoneko.offline.host").Host;
  store = new Store(`usoneko ${new URL(site.root).pathname}`);
  const image = await store.read().catch(() => null);
  if (!image) {
    store = null;
    post({ type: "unsaved" });
  }
  open(image ?? new Uint8Array());
  gc.enable();
  post({ type: "loading", word: null });
  post({ type: "started" });
}

/** @param {any} message */
async function handOver(message) {
  const { type, id } = message;
  if (type === "start") return start(message);
  if (type === "send") return host?.receive(id, message.text);
  if (store && (!host || (await store.isStale().catch(() => false)))) {
    close();
    open(await store.read());
  }
  const serving = host;
  if (type === "request") {
    serving.request(message.method, message.url, message.body, message.language).then(
      (/** @type {any} */ [status, headers, content]) =>
        post({ type: "answer", id, answer: { status, headers, content } }),
      () => post({ type: "answer", id, answer: null }),
    );
  } else {
    // What a replaced service still has to say, such as that it could not store a move, is out of date.
    const send = (/** @type {string} */ text) => serving === host && post({ type: "frame", id, text });
    const closed = (code = TRY_LATER) => post({ type: "closed", id, code });
    serving.socket(id, message.url, send).then(closed, () => closed());
  }
}

self.onmessage = ({ data }) => {
  if (data.type === "progress") jobs.get(data.id)?.progress(data.share);
  else if (data.type === "done") {
    jobs.get(data.id)?.resolve(data.answer);
    jobs.delete(data.id);
  } else queue = queue.then(() => handOver(data)).catch(giveUp);
};
