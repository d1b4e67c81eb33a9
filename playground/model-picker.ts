import { downloadModel } from "../src/model/download.js";
import { byId, say } from "./dom.js";
import { ModelWorker } from "./model-worker.js";
import { megabytes, reasonOf } from "./wording.js";

type Hosted = (typeof MENU)[number];
type Source = Hosted | File;

const nameOf = (source: Source): string => (source instanceof File ? source.name : `“${source.label}”`);

/** The choice of a model, its download and its faults. The model in use stays until another has opened. */
export class ModelPicker {
  readonly #menu = byId<HTMLSelectElement>("model");
  /** One for each entry of the menu: the hosted models, and then the last file that opened. */
  readonly #sources: Source[] = [...MENU];
  /** The browser's cache may hold what made these fail. */
  readonly #failed = new WeakSet<Source>();
  /** The loads under way, oldest first. */
  readonly #loads = new Map<AbortController, Source>();
  #inUse: { source: Source; worker: ModelWorker; status: string } | undefined;

  constructor(private readonly onOpen: (worker: ModelWorker, cutOff: number, source: Source) => void) {
    for (const { label, bytes } of MENU) this.#menu.add(new Option(`${label}, ${megabytes(bytes)} MB`));
    this.#menu.onchange = () => this.load(this.#sources[this.#menu.selectedIndex]);
    const input = byId<HTMLInputElement>("file");
    byId("open").onclick = () => input.click();
    input.onchange = () => {
      const file = input.files?.[0];
      // Or else picking the same file again, trained anew, would not be a change.
      input.value = "";
      if (file) void this.load(file);
    };
  }

  async load(source: Source): Promise<void> {
    // A new file may prove to be no model, so a download goes on until the file has opened.
    const isUntried = !this.#sources.includes(source);
    this.#stop((other) => !isUntried || other instanceof File);
    const load = new AbortController();
    this.#loads.set(load, source);
    if (document.activeElement === byId("retry")) this.#menu.focus();
    byId("trouble").hidden = true;
    say("problem", "");
    try {
      if (source !== this.#inUse?.source) await this.#open(source, load.signal);
      this.#failed.delete(source);
      if (isUntried) this.#stop((other) => other !== source);
    } catch (error) {
      if (load.signal.aborted) return;
      this.#failed.add(source);
      this.#report(source, error);
    }
    this.#loads.delete(load);
    this.#showState();
  }

  #stop(isUnwanted: (source: Source) => boolean): void {
    for (const [load, source] of this.#loads) {
      if (!isUnwanted(source)) continue;
      load.abort();
      this.#loads.delete(load);
    }
  }

  async #open(source: Source, signal: AbortSignal): Promise<void> {
    this.#showState();
    const file = source instanceof File ? source : await this.#download(source, signal);
    const domain = source instanceof File ? undefined : await this.#packOf(source, signal);
    const worker = new ModelWorker();
    const { backend, cutOff } = await worker
      .call("open", { file, domain }, signal)
      .catch((error: unknown) => {
        worker.close();
        throw error;
      });
    if (source instanceof File) {
      this.#sources[MENU.length] = source;
      this.#menu.options[MENU.length] = new Option(source.name);
    }
    const status = `Running ${nameOf(source)} on ${backend === "wasm" ? "WebAssembly" : "JavaScript"}.`;
    this.#inUse?.worker.close();
    this.#inUse = { source, worker, status };
    this.onOpen(worker, cutOff, source);
  }

  async #download(model: Hosted, signal: AbortSignal): Promise<Blob> {
    if (location.protocol === "file:")
      throw new Error("the page must come from a web server, not from a file");
    // The total is the build's, since a server that compresses gives another length or none.
    const onProgress = (bytes: number): void => this.#showProgress({ bytes, total: model.bytes });
    const cache = this.#failed.has(model) ? "reload" : "default";
    const bytes = await downloadModel(new URL(model.url, location.href), { signal, onProgress, cache });
    signal.throwIfAborted();
    return new Blob([bytes as BlobPart]);
  }

  /** The worker fetches a pack itself. After a failure, the browser's copies of its files are renewed first. */
  async #packOf(model: Hosted, signal: AbortSignal): Promise<string | undefined> {
    if (!model.pack) return undefined;
    const folder = new URL(model.pack.url, location.href);
    const renew = async (name: string): Promise<unknown> =>
      (await fetch(new URL(name, folder), { signal, cache: "reload" })).blob();
    if (this.#failed.has(model)) await Promise.allSettled(model.pack.files.map(renew));
    return folder.href;
  }

  #showState(): void {
    const loading = [...this.#loads.values()];
    const hosted = loading.find((source) => !(source instanceof File));
    if (!hosted) this.#showProgress(undefined);
    this.#menu.selectedIndex = this.#sources.indexOf((hosted ?? this.#inUse?.source) as Source);
    const latest = loading.at(-1);
    const doing = latest && (latest === hosted ? "Downloading…" : `Opening ${nameOf(latest)}…`);
    say("model-status", doing ?? this.#inUse?.status ?? "No model is loaded.");
  }

  #showProgress(progress: { bytes: number; total: number } | undefined): void {
    const bar = byId<HTMLProgressElement>("download");
    bar.hidden = !progress;
    if (progress) bar.value = progress.bytes / progress.total;
    say("received", progress ? `${megabytes(progress.bytes)} of ${megabytes(progress.total)} MB` : "");
  }

  #report(source: Source, error: unknown): void {
    // While another load is under way, the model in use may be about to change.
    const staying =
      this.#inUse && this.#loads.size === 1 ? ` Still using ${nameOf(this.#inUse.source)}.` : "";
    byId("trouble").hidden = false;
    say("problem", `Could not load ${nameOf(source)}: ${reasonOf(error)}.${staying}`);
    byId("retry").hidden = source instanceof File;
    byId("retry").onclick = () => this.load(source);
  }
}
