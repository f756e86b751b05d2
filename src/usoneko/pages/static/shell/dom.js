/** Building elements. Strings always become text, never markup. */

/** @typedef {Node | string | number | boolean | null | undefined} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */

/**
 * Attributes by their HTML names. `onclick` and the like take a listener; `class` a string or a list with
 * falsy gaps; `style` an object (custom properties too); `dataset` an object. `null` and `undefined` leave an
 * attribute out, as does `false`, except in `aria-*`, where it is spelled out.
 * @typedef {{[name: `on${string}`]: ((event: any) => unknown) | null | undefined | false, [name: string]: unknown}} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replace an element's children; lists are flattened and gaps skipped, as in `h`.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/**
 * An element that the page's template is known to have.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Names the page in its tab, before the site's name.
 * @param {string} title
 */
export function setTitle(title) {
  document.title = `${title} · ${document.title.split(" · ").at(-1)}`;
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes | null | undefined} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) assign(element, name, value);
  element.append(...nodes(children));
  return element;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {any} value
 */
function assign(element, name, value) {
  if (value === null || value === undefined) return;
  if (name.startsWith("aria-")) element.setAttribute(name, String(value));
  else if (value === false) return;
  else if (name.startsWith("on")) element.addEventListener(name.slice(2).toLowerCase(), value);
  else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
  else if (name === "dataset") Object.assign(element.dataset, value);
  else if (name === "style") {
    // The content security policy forbids the attribute, but not the object model.
    for (const [key, item] of Object.entries(value)) {
      const property = key.startsWith("--") ? key : key.replace(/[A-Z]/g, "-$&").toLowerCase();
      element.style.setProperty(property, String(item));
    }
  } else element.setAttribute(name, value === true ? "" : String(value));
}

/**
 * @param {readonly unknown[]} children
 * @returns {(Node | string)[]}
 */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === null || child === undefined || typeof child === "boolean") return [];
    return child instanceof Node ? child : String(child);
  });
}
