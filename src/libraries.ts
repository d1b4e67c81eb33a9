import { GFM, parser } from "@lezer/markdown";
import { Parser } from "htmlparser2";
import { pMapIterable } from "p-map";
import type { Libraries } from "./host.js";

/** For a host that cannot load a package at the moment it is needed: a browser, or a bundle. */
export const LIBRARIES: Libraries = {
  htmlparser2: { Parser },
  "p-map": { pMapIterable },
  "@lezer/markdown": { GFM, parser },
};
