import { type ErrorCode, LonghandError } from "./errors.js";

export type WasmModule = object;

interface Runtime {
  memory: { buffer: ArrayBuffer };
  _initialize(): void;
}

/** As much of the standard as is used here. Node's types do not have it. */
declare const WebAssembly: {
  compile(bytes: Uint8Array): Promise<WasmModule>;
  Module: { exports(module: WasmModule): unknown[] };
  Instance: new (module: WasmModule, imports: object) => { exports: unknown };
};

interface Views {
  bytes: Uint8Array;
  units: Uint16Array;
  numbers: Int32Array;
}

const viewsOf = (buffer: ArrayBuffer): Views => ({
  bytes: new Uint8Array(buffer),
  units: new Uint16Array(buffer),
  numbers: new Int32Array(buffer),
});

/** The compiled core with a memory of its own. native/binding/wasm/runtime.cc is the other side. */
export class WasmInstance<Exports> {
  readonly exports: Exports & Runtime;
  private latestViews: Views;

  constructor(module: WasmModule) {
    const fail = (code: number, message: number): never => {
      throw new LonghandError(this.stringAt(code) as ErrorCode, this.stringAt(message));
    };
    this.exports = new WebAssembly.Instance(module, { longhand: { fail } }).exports as Exports & Runtime;
    this.latestViews = viewsOf(this.exports.memory.buffer);
    this.exports._initialize();
  }

  /** Good until the next call of an export, which may grow the memory and so empty every view of it. */
  views(): Views {
    if (this.latestViews.bytes.length === 0) this.latestViews = viewsOf(this.exports.memory.buffer);
    return this.latestViews;
  }

  private stringAt(address: number): string {
    const rest = this.views().bytes.subarray(address >>> 0);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }
}

/** Words what an engine throws, such as a trap or a refusal of memory. */
export function wasmError(cause: unknown): LonghandError {
  if (cause instanceof LonghandError) return cause;
  const code = cause instanceof RangeError ? "LIMIT" : "BACKEND";
  return new LonghandError(code, `the wasm backend failed: ${(cause as Error).message}`, { cause });
}

export function compileWasm(base64: string): Promise<WasmModule> {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return WebAssembly.compile(bytes);
}

/** Gives the module back if it can run. */
export function checkWasm(module: WasmModule): WasmModule {
  if (WebAssembly.Module.exports(module).length === 0)
    throw new Error("this copy of Longhand was built without it");
  // Under a limit on address space, a module compiles and then gets no memory.
  new WasmInstance(module);
  return module;
}
