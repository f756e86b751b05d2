/** The window's side of the two Python workers: one keeps the tables, and one thinks. */

/** @typedef {{loading(word: string | null, percent?: number): void, trouble(word: string): void}} Listener */
/** @typedef {{id: number, job: Uint8Array, breakable: boolean}} Job */
/** @typedef {{-readonly [Key in keyof import("../../pages/static/shell/transport.js").Socket]: any}} Socket */

export class Python {
  /** @type {Worker | null} */
  #tables = null;
  /** @type {Worker | null} */
  #engine = null;
  /** @type {Job[]} the first is with the engine */
  #jobs = [];
  /** @type {Map<number, (answer: any) => void>} */
  #requests = new Map();
  /** @type {Map<number, Socket>} */
  #sockets = new Map();
  #count = 0;
  #announceStart = () => {};
  started = new Promise((resolve) => {
    this.#announceStart = () => resolve(null);
  });

  /**
   * @param {string} root
   * @param {Record<string, number>} sizes of Python's files
   * @param {Listener} listener
   */
  constructor(root, sizes, listener) {
    this.root = root;
    this.sizes = sizes;
    this.listener = listener;
  }

  start() {
    this.#tables ??= this.#spawn(
      "tables.js",
      (message) => this.#fromTables(message),
      () => {
        this.listener.trouble("failed");
        this.#tables = null;
        for (const answer of this.#requests.values()) answer(null);
        this.closeSockets();
      },
    );
    return this.#tables;
  }

  /** @type {(path: string, init: RequestInit, language: string) => Promise<Response>} */
  async fetch(path, { method = "GET", body, signal }, language) {
    const [id, bytes] = [this.#count++, new Uint8Array(await new Response(body).arrayBuffer())];
    // Asked when a match is first made, as some browsers put the question to the player.
    if (method === "POST" && path === "api/v1/tables") navigator.storage?.persist?.();
    const answered = new Promise((resolve) => this.#requests.set(id, resolve));
    this.start().postMessage({ type: "request", id, method, url: `/${path}`, body: bytes, language });
    const answer = await answered;
    this.#requests.delete(id);
    signal?.throwIfAborted();
    return new Response(answer.content, answer);
  }

  /** @param {string} path */
  openSocket(path) {
    const id = this.#count++;
    /** @type {Socket} */
    const socket = {
      readyState: WebSocket.OPEN,
      onmessage: null,
      onclose: null,
      send: (/** @type {string} */ text) => this.#tables?.postMessage({ type: "send", id, text }),
      close: () => this.#sockets.delete(id) && this.#tables?.postMessage({ type: "send", id }),
    };
    this.#sockets.set(id, socket);
    this.start().postMessage({ type: "open", id, url: `/${path}` });
    return socket;
  }

  closeSockets() {
    for (const socket of this.#sockets.values()) socket.close();
  }

  /** @type {(script: string, heard: (message: any) => void, failed: () => void) => Worker} */
  #spawn(script, heard, failed) {
    const worker = new Worker(`${this.root}app/${script}`, { type: "module" });
    const fail = () => {
      worker.terminate();
      this.listener.loading(null);
      failed();
    };
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if (data.type === "loading") this.listener.loading(data.word, data.percent);
      else if (data.type === "failed") fail();
      else heard(data);
    };
    worker.postMessage({ type: "start", root: this.root, sizes: this.sizes });
    return worker;
  }

  /** @param {any} message */
  #fromTables(message) {
    const { type, id } = message;
    if (type === "started") this.#announceStart();
    if (type === "unsaved") this.listener.trouble(type);
    if (type === "answer") this.#requests.get(id)?.(message.answer);
    if (type === "frame") this.#sockets.get(id)?.onmessage?.({ data: message.text });
    if (type === "closed") {
      const socket = this.#sockets.get(id);
      this.#sockets.delete(id);
      socket?.onclose?.({ code: message.code });
    }
    if (type === "job") this.#queue(message);
  }

  /** @param {Job} job */
  #queue(job) {
    if (this.#jobs[0]?.breakable && !job.breakable && this.#sockets.size) {
      // A review must not keep a match waiting, and a worker can be stopped in no other way.
      this.#engine?.terminate();
      this.#engine = null;
      for (const { id } of this.#jobs.splice(0))
        this.#tables?.postMessage({ type: "done", id, answer: "abandoned" });
    }
    if (this.#jobs.push(job) === 1) this.#think();
  }

  #think() {
    const done = (/** @type {Uint8Array | string} */ answer) => {
      this.#tables?.postMessage({ type: "done", id: this.#jobs.shift()?.id, answer });
      if (this.#jobs.length) this.#think();
    };
    const heard = (/** @type {any} */ message) =>
      message.type === "done" ? done(message.answer) : this.#tables?.postMessage(message);
    this.#engine ??= this.#spawn("engine.js", heard, () => {
      this.#engine = null;
      this.listener.trouble("weakened");
      done("failed");
    });
    this.#engine.postMessage(this.#jobs[0]);
  }
}
