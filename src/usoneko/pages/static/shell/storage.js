/** What this browser remembers. Where storage is blocked or full, values last as long as the page. */

const PREFIX = "usoneko:";

/** @param {() => Storage} storage even naming it may throw */
function keeper(storage) {
  /** @type {Map<string, string>} */
  const unsaved = new Map();
  return {
    /**
     * @template T
     * @param {string} key
     * @param {T} fallback
     * @returns {T}
     */
    load(key, fallback) {
      try {
        return JSON.parse(unsaved.get(key) ?? storage().getItem(PREFIX + key) ?? "null") ?? fallback;
      } catch {
        return fallback;
      }
    },

    /**
     * @param {string} key
     * @param {unknown} value anything that JSON can hold; null forgets the key
     */
    save(key, value) {
      const text = JSON.stringify(value ?? null);
      try {
        if (text === "null") storage().removeItem(PREFIX + key);
        else storage().setItem(PREFIX + key, text);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, text);
      }
    },
  };
}

export const { load, save } = keeper(() => localStorage);

/** @returns {Record<string, unknown>} all that `save` has kept */
export function everything() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return Object.fromEntries(
      keys.map((key) => key.slice(PREFIX.length)).map((key) => [key, load(key, null)]),
    );
  } catch {
    return {};
  }
}

/** For as long as the tab is open. */
export const { load: loadSession, save: saveSession } = keeper(() => sessionStorage);
