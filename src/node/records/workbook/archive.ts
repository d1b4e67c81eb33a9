import { Readable } from "node:stream";
import { promisify } from "node:util";
import { crc32, deflateRaw, inflateRaw } from "node:zlib";
import { type Entry, openPromise, type ZipFile } from "yauzl";
import { LonghandError } from "../../../errors.js";
import { ioError } from "../../files/file-errors.js";

/** Sheets pack to a tenth or so. A file made to exhaust its reader packs to a thousandth. */
const MAX_EXPANSION = 200;
const ALWAYS_ALLOWED_BYTES = 32_000_000;
const MAX_BYTES = 4_000_000_000;

export function damagedError(path: string, problem: string, cause?: unknown): LonghandError {
  return new LonghandError("FORMAT", `${path} is a damaged workbook: ${problem}`, { cause });
}

/** A part is UTF-8 or UTF-16, and starts with a byte-order mark or "<". */
function encodingOf(start: Buffer): string {
  const first = start.toString("hex", 0, 2);
  return /fffe|3c00/.test(first) ? "utf-16le" : /feff|003c/.test(first) ? "utf-16be" : "utf-8";
}

/** A workbook's zip file. No part unpacks to more than the size that it declares. */
export class Archive {
  /** The most that all parts, or all text drawn from them, may come to. */
  readonly allowance: number;
  /** By name in lower case, since the names of parts match in any case. */
  private readonly entries = new Map<string, Entry>();
  /** Of the parts that have been read as text. Each is written again as it was, and as it may declare. */
  private readonly encodings = new Map<Entry, string>();
  /** The packed pieces of each part that has been replaced. */
  private readonly replaced = new Map<Entry, Buffer[]>();

  private constructor(
    readonly path: string,
    private readonly zip: ZipFile,
  ) {
    this.allowance = Math.min(MAX_BYTES, Math.max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * zip.fileSize));
  }

  static async open(path: string): Promise<Archive> {
    const zip = await openPromise(path, { autoClose: false }).catch((cause) => {
      if ("syscall" in cause) throw ioError("read", path, cause);
      const causes = "it is cut short, has a password, or is another kind of file under this name";
      throw new LonghandError("FORMAT", `${path} is not an .xlsx workbook: ${causes}`, { cause });
    });
    const archive = new Archive(path, zip);
    try {
      await archive.list();
      return archive;
    } catch (error) {
      zip.close();
      throw archive.reworded(error);
    }
  }

  close(): void {
    this.zip.close();
  }

  has(part: string): boolean {
    return this.entries.has(part.toLowerCase());
  }

  sizeOf(part: string): number {
    return this.entryOf(part).uncompressedSize;
  }

  async *text(part: string): AsyncGenerator<string> {
    const entry = this.entryOf(part);
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    try {
      for await (const bytes of this.bytes(entry)) {
        decoder ??= new TextDecoder(encodingOf(bytes), { fatal: true, ignoreBOM: true });
        this.encodings.set(entry, decoder.encoding);
        yield decoder.decode(bytes, { stream: true });
      }
      decoder?.decode();
    } catch (error) {
      throw this.reworded(error);
    }
  }

  /** Gives a part another text, which is held packed in memory. The file stays as it is. */
  async replace(part: string, text: AsyncIterable<string>): Promise<void> {
    const entry = this.entryOf(part);
    const pieces: Buffer[] = [];
    for await (const bytes of this.encoded(entry, text))
      pieces.push(Buffer.from(await promisify(deflateRaw)(bytes, { level: 1 })));
    this.replaced.set(entry, pieces);
  }

  /** The bytes of the zip file as it now is, but for some parts that get another text on the way. */
  async *packed(parts: ReadonlyMap<string, AsyncIterable<string>>): AsyncGenerator<Uint8Array> {
    const texts = new Map(Array.from(parts, ([part, text]) => [this.entryOf(part), text]));
    const copy = new (await import("yazl")).ZipFile();
    const output = copy.outputStream as Readable;
    const fail = (error: Error) => output.destroy(error);
    let source: Readable | undefined;
    for (const entry of this.entries.values()) {
      const options = { mtime: entry.getLastModDate(), forceDosTimestamp: true };
      if (entry.fileName.endsWith("/")) copy.addEmptyDirectory(entry.fileName, options);
      else {
        copy.addReadStreamLazy(entry.fileName, options, (give) => {
          const text = texts.get(entry);
          source = Readable.from(text ? this.encoded(entry, text) : this.bytes(entry), {
            objectMode: false,
          });
          give(null, source.on("error", fail));
        });
      }
    }
    copy.on("error", fail).end();
    try {
      yield* output;
    } finally {
      source?.destroy();
    }
  }

  private async list(): Promise<void> {
    let total = 0;
    for await (const entry of this.zip.eachEntry()) {
      if (this.has(entry.fileName)) throw damagedError(this.path, `it holds ${entry.fileName} twice`);
      this.entries.set(entry.fileName.toLowerCase(), entry);
      total += entry.uncompressedSize;
      if (total > this.allowance) {
        const problem = `unpacks to more than the limit of ${this.allowance} bytes for a workbook of its size`;
        throw new LonghandError("LIMIT", `${this.path} ${problem}`);
      }
    }
  }

  private entryOf(part: string): Entry {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry) throw damagedError(this.path, `it lacks ${part}`);
    return entry;
  }

  private async *encoded(entry: Entry, text: AsyncIterable<string>): AsyncGenerator<Buffer> {
    for await (const piece of text) {
      const encoding = this.encodings.get(entry);
      const bytes = Buffer.from(piece, encoding === "utf-8" ? "utf8" : "utf16le");
      if (bytes.length > 0) yield encoding === "utf-16be" ? bytes.swap16() : bytes;
    }
  }

  private async *bytes(entry: Entry): AsyncGenerator<Buffer> {
    const pieces = this.replaced.get(entry);
    if (!pieces) yield* this.storedBytes(entry);
    else for (const piece of pieces) yield promisify(inflateRaw)(piece);
  }

  private async *storedBytes(entry: Entry): AsyncGenerator<Buffer> {
    // yauzl checks no sums, and a copy would give damaged bytes a good one.
    let sum = 0;
    try {
      for await (const bytes of await this.zip.openReadStreamPromise(entry)) {
        sum = crc32(bytes, sum);
        yield bytes;
      }
    } catch (error) {
      throw this.reworded(error);
    }
    if (sum !== entry.crc32) throw damagedError(this.path, `the checksum of ${entry.fileName} is wrong`);
  }

  private reworded(error: unknown): LonghandError {
    if (error instanceof LonghandError) return error;
    if ("syscall" in (error as Error)) return ioError("read", this.path, error);
    return damagedError(this.path, (error as Error).message, error);
  }
}
