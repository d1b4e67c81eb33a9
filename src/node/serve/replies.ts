import { STATUS_CODES } from "node:http";
import { LonghandError } from "../../errors.js";
import { MOST_BODY_BYTES } from "./read-request.js";

export interface Reply {
  status: number;
  json: string;
  headers?: Record<string, string>;
}

export function replyOf(status: number, value: object, headers?: Reply["headers"]): Reply {
  return { status, json: `${JSON.stringify(value)}\n`, headers };
}

export function refusal(status: number, code: string, error: string, headers?: Reply["headers"]): Reply {
  return replyOf(status, { error, code }, headers);
}

export const busy = (): Reply =>
  refusal(503, "BUSY", "the server is busy; try again", { "retry-after": "1" });

export const bodyTooLarge = (): Reply =>
  refusal(413, "LIMIT", `the body is larger than the limit of ${MOST_BODY_BYTES} bytes`);

const STATUSES: Partial<Record<LonghandError["code"], number>> = {
  USAGE: 400,
  FORMAT: 400,
  LIMIT: 413,
  CLOSED: 503,
};

/** An unexpected error's message may quote a request, so only its place in the code is logged. */
export function replyToError(error: unknown): Reply {
  if (error instanceof LonghandError) return refusal(STATUSES[error.code] ?? 500, error.code, error.message);
  const { name, message, stack = "" } = error as Error;
  const place = stack
    .slice(stack.indexOf(message) + message.length)
    .trim()
    .split("\n")[0];
  process.emitWarning(`a request failed with ${name} ${place}`, "LonghandWarning");
  return refusal(500, "INTERNAL", "the server failed on this request");
}

/** A whole HTTP response to bytes that never became a request. */
export function responseToClientError({ code }: NodeJS.ErrnoException): string {
  const { status, json } =
    code === "ERR_HTTP_REQUEST_TIMEOUT"
      ? refusal(408, "LIMIT", "the request took too long to arrive")
      : code === "HPE_HEADER_OVERFLOW"
        ? refusal(431, "LIMIT", "the headers are too large")
        : refusal(400, "FORMAT", "the request is not valid HTTP");
  const headers = ["connection: close", "content-type: application/json", `content-length: ${json.length}`];
  return [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...headers, "", json].join("\r\n");
}
