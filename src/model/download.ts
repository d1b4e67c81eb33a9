import { LonghandError } from "../errors.js";
import { checkHead, damaged, declaredSize, HEAD_BYTES, withModelName } from "./model-file.js";

/** A download is given up if this long passes without this many more bytes, so none goes on for ever. */
const PATIENCE_SECONDS = 30;
const LEAST_PROGRESS = 16_384;

/** A URL for messages, without the parts that may hold a secret or a whole file. */
export function urlName({ protocol, host, pathname }: URL): string {
  return host === "" ? `at a ${protocol} URL` : `${protocol}//${host}${pathname}`;
}

/** Reads no more than the file's own header announces, and stops at the head of what is no model. */
async function readModel(response: Response, onProgress: (bytes: number) => void): Promise<Uint8Array> {
  const reader = response.body?.getReader();
  let file = new Uint8Array(HEAD_BYTES);
  let filled = 0;
  let sized = false;
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    let chunk: Uint8Array = next.value;
    if (!sized && filled + chunk.length > HEAD_BYTES) {
      const head = file;
      head.set(chunk.subarray(0, HEAD_BYTES - filled), filled);
      const size = declaredSize(head);
      checkHead(head, size);
      file = new Uint8Array(size);
      file.set(head.subarray(0, size));
      [chunk, filled, sized] = [chunk.subarray(HEAD_BYTES - filled), HEAD_BYTES, true];
    }
    if (filled + chunk.length > file.length)
      throw damaged(`it is damaged (it goes on past the ${file.length} bytes that its header says)`);
    file.set(chunk, filled);
    filled += chunk.length;
    onProgress(filled);
  }
  return file.subarray(0, filled);
}

/** Node's fetch says only "fetch failed", and keeps the reason in the cause. */
function reasonOf(error: unknown): string {
  const { message, cause } = error as Error;
  const { message: reason, code } = (cause ?? {}) as { message?: string; code?: string };
  return (reason || code || message).split("\n")[0];
}

interface Watcher {
  signal: AbortSignal;
  onProgress(bytes: number): void;
  /** "reload" passes over the browser's copy of the file, and replaces it. */
  cache: "default" | "reload";
}

export async function downloadModel(url: URL, watcher?: Watcher): Promise<Uint8Array> {
  const failure = (reason: string, cause?: unknown): LonghandError =>
    new LonghandError("IO", `cannot download the model ${urlName(url)}: ${reason}`, { cause });
  // fetch refuses these too, with a message that repeats them.
  if (url.username || url.password)
    throw failure("its URL has a password; fetch it yourself and pass the bytes");

  const request = new AbortController();
  watcher?.signal.addEventListener("abort", () => request.abort());
  let timer: ReturnType<typeof setTimeout> | undefined;
  let awaited = 0;
  const onProgress = (bytes: number): void => {
    watcher?.onProgress(bytes);
    if (bytes < awaited) return;
    awaited = bytes + LEAST_PROGRESS;
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), PATIENCE_SECONDS * 1000);
  };
  try {
    onProgress(0);
    const options = { signal: request.signal, ...(watcher && { cache: watcher.cache }) };
    const response = await fetch(url, options);
    if (!response.ok) throw failure(`the server answered ${response.status} ${response.statusText}`.trim());
    return await readModel(response, onProgress);
  } catch (cause) {
    if (cause instanceof LonghandError) throw withModelName(urlName(url), cause);
    throw failure(
      request.signal.aborted ? `it stalled for ${PATIENCE_SECONDS} seconds` : reasonOf(cause),
      cause,
    );
  } finally {
    clearTimeout(timer);
    request.abort();
  }
}
