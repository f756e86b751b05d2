/** The static site's one window. It shows each page in a frame, so that Python keeps running between pages. */
import { Python } from "./python.js";
import { keepUpToDate } from "./updates.js";

const ROOT = new URL("../", import.meta.url).href;
const PAGE = /^([\w/-]+)\.(?:en|ja)\.html([?#].*)?$/;
const { sizes, words } = JSON.parse(document.documentElement.dataset.settings ?? "{}");
const frame = /** @type {HTMLIFrameElement} */ (document.getElementById("page"));

/**
 * Reads a choice, or makes it. With storage forbidden, it lasts as long as the window.
 * @param {string} name
 * @param {string} [value]
 */
function choice(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`usoneko:${name}`, JSON.stringify(value));
    return JSON.parse(localStorage.getItem(`usoneko:${name}`) ?? '""');
  } catch {
    return value ?? "";
  }
}

let language =
  [choice("language"), ...navigator.languages]
    .map((each) => String(each).slice(0, 2))
    .find((each) => each in words) ?? "en";
let theme = choice("theme");

/** @type {(id: string, word: string | null, percent?: number) => void} */
function tell(id, word, percent = 0) {
  const element = /** @type {HTMLElement} */ (document.getElementById(id));
  element.hidden = !word;
  element.textContent = word && words[language][word].replace("{percent}", percent);
}

/** @param {string} url */
const pathOf = (url) => (url.startsWith(ROOT) ? url.slice(ROOT.length) : "");

/** @param {string} path shown in the visitor's language, and only if it is one of the site's own pages */
function show(path) {
  const [, page = "index", rest = ""] = PAGE.exec(path) ?? [];
  frame.contentWindow?.location.replace(`${ROOT}${page}.${language}.html${rest}`);
}

/** @param {string} url */
function addressChanged(url) {
  history.replaceState(null, "", /^index\.\w+\.html$/.test(pathOf(url)) ? ROOT : `${ROOT}#${pathOf(url)}`);
}

function applyTheme() {
  for (const { documentElement } of [document, frame.contentDocument ?? document]) {
    if (theme) documentElement.dataset.theme = theme;
    else delete documentElement.dataset.theme;
  }
}

const python = new Python(ROOT, sizes, {
  loading: (word, percent) => tell("loading", word, percent),
  trouble: (word) => tell("trouble", word),
});

/** @type {import("../../pages/static/shell/addresses.js").App} */
const app = {
  go: (url) => frame.contentWindow?.location.assign(url),
  addressChanged,
  publicUrl: (url) => `${ROOT}#${pathOf(url)}`,
  setLanguage(chosen) {
    language = choice("language", chosen);
    show(location.hash.slice(1));
  },
  setTheme(chosen) {
    theme = choice("theme", chosen);
    applyTheme();
  },
  pageBegan() {
    python.closeSockets();
    applyTheme();
  },
  fetch: (path, init) => python.fetch(path, init, language),
  openSocket: (path) => python.openSocket(path),
};
Object.assign(window, { usoneko: app });

keepUpToDate(ROOT, python.started);

frame.addEventListener("load", () => {
  const { contentWindow: inner, contentDocument: page } = frame;
  if (!inner || !page || !PAGE.test(pathOf(inner.location.href))) return;
  if (!page.documentElement.dataset.suffix) return show(""); // the host's own page for a missing file
  addressChanged(inner.location.href);
  inner.addEventListener("hashchange", () => addressChanged(inner.location.href));
  page.addEventListener("click", ({ target }) => {
    // A PDF or another site must not take the frame.
    const link = /** @type {Element} */ (target).closest?.("a");
    if (link && !link.download && !PAGE.test(pathOf(link.href))) link.target = "_blank";
  });
  const copyTitle = () => {
    document.title = frame.title = page.title;
  };
  new MutationObserver(copyTitle).observe(page.head, { childList: true, subtree: true });
  copyTitle();
  document.documentElement.lang = language;
  inner.focus();
  python.start(); // after the page, which it must not hold up
});
addEventListener("hashchange", () => {
  if (location.hash.slice(1) !== pathOf(frame.contentWindow?.location.href ?? ""))
    show(location.hash.slice(1));
});
applyTheme();
show(location.hash.slice(1));
if (navigator.serviceWorker?.controller) python.start(); // nothing is downloaded, so the page is not held up
