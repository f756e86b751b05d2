/** Starts Pyodide in a worker, and says how far it has got. */

/** @param {object} message */
export const post = (message) => /** @type {any} */ (self).postMessage(message);

/**
 * @param {{root: string, sizes: Record<string, number>}} site
 * @param {string[]} archives to unpack, besides the standard library
 * @returns {Promise<any>}
 */
export async function startPython({ root, sizes }, archives) {
  const folder = `${root}python/`;
  const total = ["pyodide.asm.wasm", "stdlib.pack", ...archives].reduce((sum, name) => sum + sizes[name], 0);
  const plainFetch = fetch;
  let [loaded, told] = [0, -1];
  /** @type {typeof fetch} Pyodide fetches its own files, and has no other way to report on them. */
  self.fetch = async (url, init) => {
    const response = await plainFetch(url, init);
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        const percent = Math.min(100, 5 * Math.floor((20 * loaded) / total));
        if (percent > told) post({ type: "loading", word: percent < 100 ? "loading" : "starting", percent });
        told = percent;
        stream.enqueue(chunk);
      },
    });
    const type = String(url).endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    let body = response.body?.pipeThrough(counter);
    if (String(url).endsWith(".pack")) body = body?.pipeThrough(new DecompressionStream("gzip"));
    return new Response(body, { headers: { "Content-Type": type } });
  };
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  const [pyodide, ...contents] = await Promise.all([
    loadPyodide({ indexURL: folder, stdLibURL: `${folder}stdlib.pack` }),
    ...archives.map(async (name) => (await fetch(folder + name)).arrayBuffer()),
  ]);
  for (const content of contents) pyodide.unpackArchive(content, "zip");
  return pyodide;
}

/** @param {unknown} error */
export function giveUp(error) {
  console.error(error);
  post({ type: "failed" });
}
