// build.mjs writes these into the page's script.

/** The entries of menu.mjs, whose models lie beside the page. The first is the default. */
declare const MENU: readonly {
  label: string;
  language: string;
  example: string;
  url: string;
  bytes: number;
  pack?: { url: string; files: string[] };
}[];

/** The bundle of worker.ts. */
declare const WORKER_SOURCE: string;
