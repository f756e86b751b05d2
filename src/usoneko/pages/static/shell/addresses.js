/**
 * Builds and reads the addresses of pages and files. Paths are written from the site's root with no leading
 * slash, so the site works under any sub-path. A server has "rules/doubt" and "t/ID"; a static site, whose
 * pages are files with a suffix, has "rules/doubt.en.html" and "t.en.html?id=ID".
 */

/**
 * On the static site every page is shown in a frame, by a window that keeps Python running between pages.
 * @typedef {object} App
 * @property {() => boolean} pageBegan false if another page is to replace this one
 * @property {(url: string) => void} go
 * @property {() => void} addressChanged
 * @property {(url: string) => string} publicUrl
 * @property {(language: string) => void} setLanguage
 * @property {(theme: string) => void} setTheme
 * @property {(path: string, init: RequestInit) => Promise<Response>} fetch
 * @property {(path: string) => import("./transport.js").Socket} openSocket
 * @property {(listener: (status: import("./site/status.js").Status) => void) => void} watch
 * @property {() => void} retry loads again whatever could not be loaded
 * @property {() => void} update moves to the new version
 */

const ROOT = new URL("../../", import.meta.url).pathname;
// A server puts a version in this folder's name, so that browsers can keep its files.
const STATIC = new URL("../", import.meta.url).pathname;
const SUFFIX = document.documentElement.dataset.suffix ?? "";

/** False on the static site, where this browser is the referee. */
export const hasServer = !SUFFIX;

/** @type {App | null} */
export const app = hasServer ? null : /** @type {any} */ (parent).usoneko;
// Opened by itself, as in a new tab, a page hands over to the window. Nothing more of it should run.
if (!hasServer && !app)
  location.replace(`${ROOT}#${location.href.slice(location.origin.length + ROOT.length)}`);
if (!hasServer && !app?.pageBegan()) await new Promise(() => {});

/** @param {string} path such as "static/shell/icons.svg" */
export const fileUrl = (path) => (path.startsWith("static/") ? path.replace("static/", STATIC) : ROOT + path);

/**
 * @param {string} page such as "rules/doubt", or "" for the home page
 * @param {Record<string, string | number>} [query] `id` fills the page's {id}
 */
export function pageUrl(page, query = {}) {
  const { id, ...rest } = query;
  if (!hasServer) return `${ROOT}${page || "index"}${SUFFIX}${search(query)}`;
  return ROOT + page + (id === undefined ? "" : `/${encodeURIComponent(id)}`) + search(rest);
}

/** The {id} of the page on show. */
export function pageId() {
  if (!hasServer) return new URLSearchParams(location.search).get("id") ?? "";
  return decodeURIComponent(location.pathname.split("/").at(-1) ?? "");
}

/** @param {string} id */
export const tablePage = (id) => pageUrl("t", { id });

/** @param {string} id */
export const replayPage = (id) => pageUrl("replay", { id });

/**
 * @param {string} game
 * @param {Record<string, string>} query
 */
export function printableSet(game, query) {
  return fileUrl(printPath(game, query));
}

/**
 * The same set as a route, which is what `download` takes.
 * @type {(game: string, query: Record<string, string>) => string}
 */
export function printPath(game, query) {
  const { lang } = document.documentElement;
  return `print/${game}.pdf${search({ lang, ...query })}`;
}

/** @param {string} url */
export function goTo(url) {
  if (app) app.go(new URL(url, location.href).href);
  else location.assign(url);
}

/**
 * Changes the address of the page on show, without loading anything or adding to the history.
 * @param {string} url
 */
export function setAddress(url) {
  // The browser would look for the icons again, relative to the new address.
  for (const link of document.getElementsByTagName("link")) {
    if (link.rel.includes("icon")) link.setAttribute("href", link.href);
  }
  history.replaceState(null, "", url);
  app?.addressChanged();
}

/**
 * A page's whole address, to give to other people.
 * @param {string} url
 */
export function shareUrl(url) {
  const { href } = new URL(url, location.href);
  return app ? app.publicUrl(href) : href;
}

/** @param {Record<string, string | number>} query */
function search(query) {
  const text = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  return String(text) && `?${text}`;
}
