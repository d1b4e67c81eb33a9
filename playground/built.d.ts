// build.mjs writes these into the page's script.

/** The models that lie beside the page. The first is the default. */
declare const HOSTED_MODELS: readonly { label: string; url: string; bytes: number }[];

/** The bundle of worker.ts. */
declare const WORKER_SOURCE: string;
