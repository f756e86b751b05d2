/** Serves one version of the site, whole, from its own cache. The builder fills in the release. */

/** @type {{version: string, files: Record<string, string>}} */
const { version, files } = JSON.parse("RELEASE");
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
const PREFIX = `usoneko ${scope} `;
const AT_ONCE = 6;

/** @param {string} url */
const pathOf = (url) => url.slice(scope.length).replace(/[?#].*/, "") || "index.html";

async function install() {
  const cache = await caches.open(PREFIX + version);
  const wanted = Object.entries(files);
  const download = async () => {
    for (let next = wanted.pop(); next; next = wanted.pop()) {
      const [url, integrity] = [scope + next[0], next[1]];
      if (await cache.match(url)) continue; // an earlier try got this far
      // The hash refuses a file of another version, which the browser's own cache may still hold.
      await cache.put(
        url,
        await fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: "reload" })),
      );
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, download));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + version);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function takeOver() {
  /** @type {{url: string}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const paths = pages.filter(({ url }) => url.startsWith(scope)).map(({ url }) => pathOf(url));
  if (paths.every((path) => path.startsWith("index."))) await worker.skipWaiting();
}

/** @param {Request} request */
async function serve(request) {
  return (await caches.match(scope + pathOf(request.url), { cacheName: PREFIX + version })) ?? fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.url.startsWith(scope)) event.respondWith(serve(event.request));
});
