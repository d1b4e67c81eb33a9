import { say } from "./dom.js";

/** How long a click on Copy waits for its result, in milliseconds. Later, it would surprise or be refused. */
const PATIENCE = 1000;

/** The way that is left on a page served by plain HTTP, which has no `navigator.clipboard`. */
function copyByCommand(text: string): boolean {
  let copied = false;
  document.oncopy = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    copied = true;
  };
  const allowed = document.execCommand("copy");
  document.oncopy = null;
  return allowed && copied;
}

async function write(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

export async function copy(result: Promise<string | undefined>): Promise<void> {
  say("copied", "");
  const timeUp = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE));
  const text = await Promise.race([result, timeUp]);
  if (text === undefined) say("copied", "Not copied: the result is not ready.");
  else if (text === "") say("copied", "There is nothing to copy.");
  else say("copied", (await write(text)) ? "Copied." : "Not copied: the browser refused.");
}
