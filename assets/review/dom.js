export const byId = (id) => document.getElementById(id);

/** Strings become text nodes, so nothing in the user's text is ever read as markup. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function button(className, onclick, ...children) {
  return element("button", { type: "button", className, onclick }, ...children);
}

/** Shows a line at the foot of the page, which a screen reader speaks. */
export function say(message) {
  byId("message").textContent = message;
}
