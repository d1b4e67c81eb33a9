import type { IncomingMessage, ServerResponse } from "node:http";
import { Buffers } from "./buffers.js";
import { MOST_BODY_BYTES } from "./read-request.js";
import { bodyTooLarge, busy, type Reply } from "./replies.js";

const MOST_HELD_BYTES = 64 << 20;
/** What a chunk takes beyond its bytes, which counts if a client sends a byte at a time. */
const CHUNK_OVERHEAD = 256;
/** A reply this small goes to the system at once. */
const SMALL_REPLY = 1 << 13;
const STALLED_MS = 30_000;

/** Receives bodies and sends replies, in bounded memory however slow or many the clients are. */
export class Transfer {
  private readonly incoming = new Buffers(MOST_HELD_BYTES);
  private readonly outgoing = new Buffers(MOST_HELD_BYTES);

  /** The whole body, or the reply that refuses it, or nothing if the client has gone. */
  receive(request: IncomingMessage): Promise<Buffer | Reply | undefined> {
    return new Promise((resolve) => {
      const chunks: Buffer[] = [];
      let length = 0;
      const settle = (outcome?: Buffer | Reply): void => {
        request.off("data", add).off("end", finish);
        this.incoming.release(evict);
        chunks.length = 0;
        resolve(outcome);
      };
      const evict = (): void => settle(busy());
      const finish = (): void => settle(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));
      const add = (chunk: Buffer): void => {
        length += chunk.length;
        chunks.push(chunk);
        if (length > MOST_BODY_BYTES) settle(bodyTooLarge());
        else this.incoming.hold(evict, chunk.length + CHUNK_OVERHEAD);
      };
      request.on("data", add).on("end", finish).on("close", settle);
    });
  }

  send(request: IncomingMessage, response: ServerResponse, { status, json, headers }: Reply): void {
    if (request.socket.destroyed) return;
    const length = Buffer.byteLength(json);
    response.writeHead(status, {
      "content-type": "application/json; charset=utf-8",
      "content-length": length,
      ...headers,
    });
    if (length <= SMALL_REPLY && request.complete) return void response.end(json);

    const evict = (): void => void request.socket.destroy();
    response.setTimeout(STALLED_MS, evict).on("close", () => this.outgoing.release(evict));
    this.outgoing.hold(evict, length);
    // Node closes the connection of an ended reply at will. If the client were still sending or reading then,
    // it would get a reset or half a reply.
    request.resume();
    response.write(Buffer.from(json), () => {
      this.outgoing.release(evict);
      if (request.complete) response.end();
      else request.on("end", () => response.end());
    });
  }
}
