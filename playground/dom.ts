export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Strings become text nodes, so nothing in the user's text is ever read as markup. */
export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** A screen reader speaks a status each time that it is written, so the same words are not written twice. */
export function say(id: string, words: string): void {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

/** Unlike `disabled`, this lets a button keep the focus. */
export function setUsable(id: string, usable: boolean): void {
  byId(id).ariaDisabled = String(!usable);
}
