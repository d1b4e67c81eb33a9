/** Fetches a file, and tells how many bytes have come. An error's message says why it failed. */
export async function download(
  url: string,
  signal: AbortSignal,
  onProgress: (bytes: number) => void,
): Promise<Blob> {
  if (location.protocol === "file:") throw new Error("the page must come from a web server, not from a file");
  const response = await fetch(url, { signal }).catch(() => {
    throw new Error("the server could not be reached");
  });
  if (!response.ok || !response.body) throw new Error(`the server answered with status ${response.status}`);

  const reader = response.body.getReader();
  const chunks: BlobPart[] = [];
  for (let bytes = 0; ; ) {
    const { value } = await reader.read().catch(() => {
      throw new Error("the download was cut off");
    });
    signal.throwIfAborted();
    if (!value) return new Blob(chunks);
    chunks.push(value);
    bytes += value.length;
    onProgress(bytes);
  }
}
