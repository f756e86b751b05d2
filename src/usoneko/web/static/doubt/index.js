/** Doubt Chess, as the shell sees it. */

import { h } from "../shell/dom.js";
import { picture } from "./art.js";
import { Table } from "./table.js";

export { optionsForm } from "./options.js";
export { describeStep } from "./words.js";

/**
 * @param {HTMLElement} root
 * @param {import("../shell/types.js").Host} host
 * @returns {import("../shell/types.js").Board}
 */
export function mount(root, host) {
  /** @type {Table | undefined} */
  let table;
  return {
    show(view, options = {}) {
      table ??= new Table(root, host, view);
      return table.show(view, options);
    },
    destroy: () => table?.destroy(),
  };
}

/** A king between a grinning cat and one that will not say what it is. */
export function emblem() {
  const cats = [picture("cats", 1, "3"), picture("cats", 0, "K"), picture("cats", 1, null)];
  return h("div", { class: "dc-emblem", "aria-hidden": true }, cats);
}
