import { GFM, parser } from "@lezer/markdown";
import { Tokenizer } from "htmlparser2";
import type { Libraries } from "./host.js";

/** For a host that cannot load a package at the moment it is needed: a browser, or a bundle. */
export const LIBRARIES: Libraries = { htmlparser2: { Tokenizer }, "@lezer/markdown": { GFM, parser } };
