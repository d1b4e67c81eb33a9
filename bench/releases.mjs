import { pathToFileURL } from "node:url";
import { benchPath, peerPath } from "./programs.mjs";

/** The URL of each version's entry point: this checkout's, and that of release 1.1 among the peers. */
export const RELEASES = Object.entries({
  Longhand: () => pathToFileURL(benchPath("../dist/index.js")).href,
  "release 1.1": () => pathToFileURL(peerPath("release-1.1/dist/index.js")).href,
});
