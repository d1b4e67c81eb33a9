import { button, byId, element } from "./dom.js";

/** Asks a question over the page. Resolves to the label of the button that was pressed, or to "" for Cancel or Esc. */
export function ask(title, content, labels) {
  const dialog = byId("dialog");
  const choice = (label, value = label) => button("", () => dialog.close(value), label);
  const cancel = choice("Cancel", "");
  dialog.replaceChildren(
    element("h2", { id: "question" }, title),
    ...content,
    element("div", { className: "choices" }, ...labels.map((label) => choice(label)), cancel),
  );
  dialog.returnValue = "";
  dialog.showModal();
  cancel.focus();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue);
  });
}
