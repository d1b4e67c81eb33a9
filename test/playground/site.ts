import { existsSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { afterAll } from "vitest";

const FOLDER = "/some/where/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** Hosts a folder as plain files under a sub-path, on this computer only, and notes each request. */
export async function host(folder: string) {
  const requests: string[] = [];
  /** Each answers the next request for its file, once. */
  const faults = new Map<string, (response: ServerResponse, bytes: Buffer) => void>();
  const server = createServer(({ method, url = "" }, response) => {
    requests.push(`${method} ${url.replace(FOLDER, "./")}`);
    const name = url.slice(FOLDER.length) || "index.html";
    const path = join(folder, name);
    if (!url.startsWith(FOLDER) || !existsSync(path)) return void response.writeHead(404).end();
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    response.setHeader("Cache-Control", "no-store");
    const fault = faults.get(name);
    faults.delete(name);
    if (fault) fault(response, readFileSync(path));
    else response.end(readFileSync(path));
  });
  afterAll(() => void server.close().closeAllConnections());
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`, requests, faults };
}
