import { once } from "node:events";
import {
  createServer,
  type Server as HttpServer,
  type IncomingMessage,
  type ServerResponse,
} from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { getSystemErrorMap } from "node:util";
import { invalidArgument, LonghandError } from "../../errors.js";
import { checkOptionNames, isText } from "../../normalizer/check-options.js";
import { Normalizer } from "../../normalizer/normalizer.js";
import { responseToClientError } from "./replies.js";
import { Routes } from "./routes.js";
import { Transfer } from "./transfer.js";

export interface ServeOptions {
  /** The default is 8080, and 0 picks a free one. */
  port?: number;
  /** The address to listen on. The default, 127.0.0.1, is open to this machine alone. */
  host?: string;
}

export interface Server {
  url: string;
  /** Stops listening, and resolves once the requests under way have been answered. The normalizer stays open. */
  close(): Promise<void>;
}

/** Idle connections outlast the 60 or 90 s after which proxies and clients drop theirs, so that no reuse fails. */
const TIMEOUTS = {
  headersTimeout: 10_000,
  requestTimeout: 30_000,
  keepAliveTimeout: 120_000,
  connectionsCheckingInterval: 1000,
};
const MOST_CONNECTIONS = 10_000;
/** Less than the 30 s that Kubernetes allows by default. */
const GRACE_MS = 20_000;
const SWEEP_MS = 100;

async function listen(server: HttpServer, port: number, host: string): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    const { errno = 0, message } = cause as NodeJS.ErrnoException;
    const reason = getSystemErrorMap().get(errno)?.[1] ?? message;
    throw new LonghandError("IO", `cannot listen on port ${port} of ${host}: ${reason}`, { cause });
  }
  // Failing to accept one connection, for lack of file descriptors, is no reason to stop.
  server.on("error", ({ message }) => process.emitWarning(message, "LonghandWarning"));
  const bound = server.address() as AddressInfo;
  return `http://${bound.address.includes(":") ? `[${bound.address}]` : bound.address}:${bound.port}`;
}

async function drain(server: HttpServer, sockets: ReadonlySet<Socket>): Promise<void> {
  const sweep = setInterval(() => {
    server.closeIdleConnections();
    // Node does not count a connection as idle until it has made a request.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }, SWEEP_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(sweep);
  clearTimeout(deadline);
}

export async function serve(normalizer: Normalizer, options: ServeOptions): Promise<Server> {
  Normalizer.partsOf(normalizer);
  checkOptionNames(options, ["port", "host"]);
  const { port = 8080, host = "127.0.0.1" } = options;
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw invalidArgument("port", "a whole number from 0 to 65535", port);
  // Node takes an empty host for every address.
  if (!isText(host)) throw invalidArgument("host", "an address", host);

  const [routes, transfer] = [new Routes(normalizer), new Transfer()];
  const sockets = new Set<Socket>();
  const latestResponses = new WeakMap<object, ServerResponse>();
  let closed: Promise<void> | undefined;
  const answer = async (
    request: IncomingMessage,
    response: ServerResponse,
    waitsToSend = false,
  ): Promise<void> => {
    latestResponses.set(request.socket, response);
    const early = routes.replyToHeaders(request);
    if (waitsToSend && !early) response.writeContinue();
    const received = await (early ?? transfer.receive(request));
    if (!received) return;
    const reply = Buffer.isBuffer(received)
      ? await routes.replyToBody(received, () => request.socket.destroyed)
      : received;
    if (closed) response.setHeader("connection", "close");
    transfer.send(request, response, reply);
  };
  const server = createServer(TIMEOUTS, answer)
    .on("checkContinue", (request, response) => answer(request, response, true))
    .on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))))
    .on("clientError", (error, socket) => {
      const latest = latestResponses.get(socket);
      const isMidReply = latest?.headersSent && !latest.writableFinished;
      if (socket.writable && !isMidReply) socket.write(responseToClientError(error));
      socket.destroy();
    });
  server.maxConnections = MOST_CONNECTIONS;
  const url = await listen(server, port, host);
  return { url, close: () => (closed ??= drain(server, sockets)) };
}
