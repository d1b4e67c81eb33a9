import type { IncomingMessage } from "node:http";
import { LonghandError } from "../../errors.js";
import { Gate } from "../../normalizer/gate.js";
import type { Normalizer } from "../../normalizer/normalizer.js";
import { MAX_LINE_LENGTH } from "../../text/batch.js";
import { MOST_BODY_BYTES, readRequest } from "./read-request.js";
import { bodyTooLarge, busy, type Reply, refusal, replyOf, replyToError } from "./replies.js";

/** A body this small is decoded sooner than it could be handed to another thread, and so waits for no batch. */
const SMALL_BODY = 1 << 10;
/** The bodies that may be waiting or being decoded: enough to keep every thread busy, and about a second's work. */
const MOST_PENDING_BYTES = 4 * MOST_BODY_BYTES;

/** Larger bodies take turns, so that the first is answered soon and not all of them late. Smaller ones pass them. */
const LARGE_BODY = 1 << 17;
const LARGE_AT_ONCE = 2;

const METHODS = new Map([
  ["/normalize", ["POST"]],
  ["/health", ["GET", "HEAD"]],
]);

/** What the server says to each request. */
export class Routes {
  private pendingBytes = 0;
  private readonly turns = new Gate(LARGE_AT_ONCE);

  constructor(private readonly normalizer: Normalizer) {}

  /** The reply that the headers alone settle, if they do. */
  replyToHeaders({ url = "", method = "", headers }: IncomingMessage): Reply | undefined {
    const [path, query] = url.split("?");
    const allowed = METHODS.get(path);
    if (!allowed) return refusal(404, "USAGE", "the paths are POST /normalize and GET /health");
    if (!allowed.includes(method))
      return refusal(405, "USAGE", `${path} takes ${allowed[0]}`, { allow: allowed.join(", ") });
    if (path === "/health") return replyOf(200, { status: "ok", backend: this.normalizer.backend });
    if (query) return refusal(400, "USAGE", "options go in the body, not in the URL");
    if ((headers["content-encoding"] ?? "identity") !== "identity")
      return refusal(400, "FORMAT", "the body must not be compressed");
    const length = Number(headers["content-length"] ?? 0);
    if (length > MOST_BODY_BYTES) return bodyTooLarge();
    return this.hasRoomFor(length) ? undefined : busy();
  }

  /** `isGone` tells whether the client has given up, and so needs no more work. */
  async replyToBody(body: Buffer, isGone = (): boolean => false): Promise<Reply> {
    if (!this.hasRoomFor(body.length)) return busy();
    this.pendingBytes += body.length;
    const reply = await (body.length > LARGE_BODY
      ? this.turns.run(async () => (isGone() ? busy() : this.normalize(body)))
      : this.normalize(body));
    this.pendingBytes -= body.length;
    return reply;
  }

  private async normalize(body: Buffer): Promise<Reply> {
    try {
      const { texts, isBatch, options } = readRequest(body);
      // An empty batch goes the long way, which checks its options.
      const results =
        body.length <= SMALL_BODY && texts.length > 0
          ? texts.map((text) => this.normalizer.analyze(text, options))
          : await this.normalizer.analyzeBatch(texts, options);
      if (results.reduce((sum, { text }) => sum + text.length, 0) > MAX_LINE_LENGTH)
        throw new LonghandError(
          "LIMIT",
          `the results are longer than the limit of ${MAX_LINE_LENGTH} characters`,
        );
      return replyOf(200, isBatch ? { results } : results[0]);
    } catch (error) {
      return replyToError(error);
    }
  }

  private hasRoomFor(bytes: number): boolean {
    return bytes <= SMALL_BODY || this.pendingBytes + bytes <= MOST_PENDING_BYTES;
  }
}
