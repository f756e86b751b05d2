/** Keeps the whole site for offline use, and moves to a new version only while every tab is on the home page. */

const ASK_EVERY_MS = 2000;

/**
 * @param {string} root
 * @param {Promise<unknown>} started the service worker's downloads must not compete with Python's
 */
export function keepUpToDate(root, started) {
  const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  if (!workers) return; // plain HTTP, or a private window
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (controlled) location.reload(); // so that no old page meets new files
    controlled = true;
  });
  const registered = started.then(() => workers.register(`${root}service-worker.js`)).catch(() => null);
  // An installed app may stay open for weeks, so it looks for a new version whenever it is woken.
  document.addEventListener(
    "visibilitychange",
    async () => document.hidden || (await registered)?.update().catch(() => {}),
  );
  const offer = async () =>
    (await workers.getRegistration().catch(() => null))?.waiting?.postMessage("take over");
  setInterval(offer, ASK_EVERY_MS);
}
