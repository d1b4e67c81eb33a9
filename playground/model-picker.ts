import { downloadModel } from "../src/model/download.js";
import { byId, say } from "./dom.js";
import { ModelWorker } from "./model-worker.js";
import { megabytes, reasonOf } from "./wording.js";

type Hosted = (typeof HOSTED_MODELS)[number];
type Source = Hosted | File;

const nameOf = (source: Source): string =>
  source instanceof File ? source.name : `the ${source.label.toLowerCase()} model`;

/** The choice of a model, its download and its faults. The model in use stays until another has opened. */
export class ModelPicker {
  readonly #menu = byId<HTMLSelectElement>("model");
  /** One for each entry of the menu: the hosted models, and then the last file that opened. */
  readonly #sources: Source[] = [...HOSTED_MODELS];
  #inUse: { source: Source; worker: ModelWorker; status: string } | undefined;
  #loading = new AbortController();

  constructor(private readonly onOpen: (worker: ModelWorker, cutOff: number) => void) {
    for (const { label, bytes } of HOSTED_MODELS)
      this.#menu.add(new Option(`${label}, ${megabytes(bytes)} MB`));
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
    this.#loading.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    if (document.activeElement === byId("retry")) this.#menu.focus();
    byId("trouble").hidden = true;
    say("problem", "");
    try {
      if (source !== this.#inUse?.source) await this.#open(source, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.#report(source, error);
    }
    this.#showProgress(undefined);
    this.#menu.selectedIndex = this.#inUse ? this.#sources.indexOf(this.#inUse.source) : -1;
    say("model-status", this.#inUse?.status ?? "No model is loaded.");
  }

  async #open(source: Source, signal: AbortSignal): Promise<void> {
    const file = source instanceof File ? source : await this.#download(source, signal);
    this.#showProgress(undefined);
    say("model-status", `Opening ${nameOf(source)}…`);
    const worker = new ModelWorker();
    const { backend, cutOff } = await worker.call("open", file, signal).catch((error: unknown) => {
      worker.close();
      throw error;
    });
    if (source instanceof File) {
      this.#sources[HOSTED_MODELS.length] = source;
      this.#menu.options[HOSTED_MODELS.length] = new Option(source.name);
    }
    const status = `Running ${nameOf(source)} on ${backend === "wasm" ? "WebAssembly" : "JavaScript"}.`;
    this.#inUse?.worker.close();
    this.#inUse = { source, worker, status };
    this.onOpen(worker, cutOff);
  }

  async #download(model: Hosted, signal: AbortSignal): Promise<Blob> {
    if (location.protocol === "file:")
      throw new Error("the page must come from a web server, not from a file");
    this.#menu.selectedIndex = this.#sources.indexOf(model);
    say("model-status", "Downloading…");
    // The total is the build's, since a server that compresses gives another length or none.
    const onProgress = (bytes: number): void => this.#showProgress({ bytes, total: model.bytes });
    const bytes = await downloadModel(new URL(model.url, location.href), { signal, onProgress });
    signal.throwIfAborted();
    return new Blob([bytes as BlobPart]);
  }

  #showProgress(progress: { bytes: number; total: number } | undefined): void {
    const bar = byId<HTMLProgressElement>("download");
    bar.hidden = !progress;
    if (progress) bar.value = progress.bytes / progress.total;
    say("received", progress ? `${megabytes(progress.bytes)} of ${megabytes(progress.total)} MB` : "");
  }

  #report(source: Source, error: unknown): void {
    const staying = this.#inUse ? ` Still using ${nameOf(this.#inUse.source)}.` : "";
    byId("trouble").hidden = false;
    say("problem", `Could not load ${nameOf(source)}: ${reasonOf(error)}.${staying}`);
    byId("retry").hidden = source instanceof File;
    byId("retry").onclick = () => this.load(source);
  }
}
