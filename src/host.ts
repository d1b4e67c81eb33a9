import { LonghandError } from "./errors.js";

/** Room for ids that do not fit in memory. */
export interface Scratch {
  /** Returns the position to read it back from. */
  append(data: Uint32Array): number;
  read(position: number, target: Uint32Array): void;
  close(): void;
}

/** Packages that few programs need, and that would slow the start of the others. */
export interface Libraries {
  htmlparser2: Pick<typeof import("htmlparser2"), "Parser">;
  "p-map": Pick<typeof import("p-map"), "pMapIterable">;
  "@lezer/markdown": Pick<typeof import("@lezer/markdown"), "GFM" | "parser">;
}

/** All that the core needs of the platform that it runs on. See node/host.ts and browser/host.ts. */
export interface Host {
  cores(): number;
  /** The size of the pool that native batches share with the host's own files and DNS. */
  poolThreads(): number;
  /** The CRC-32 of zlib and PNG. */
  crc32(bytes: Uint8Array): number;
  library<Name extends keyof Libraries>(name: Name): Libraries[Name];
  /** Resolves once the event loop has had a turn. */
  nextTurn(): Promise<void>;
  openScratch(): Scratch;
  warn(message: string): void;
}

let registered: Host | undefined;

export function registerHost(platform: Host): void {
  registered = platform;
}

export function host(): Host {
  if (!registered)
    throw new LonghandError("BACKEND", "no host is registered: import the package's entry point");
  return registered;
}
