// Writes test/fixtures/format-N.lh, a tiny model with every section, for the current format N.
// Run it once for a new format. The fixture of a released format must never be written again.
import { writeFileSync } from "node:fs";
import { encodeSections, FORMAT_VERSION } from "../dist/model/model-file.js";
import { sampleSections } from "../fuzz/sample-model.mjs";

const path = new URL(`../test/fixtures/format-${FORMAT_VERSION}.lh`, import.meta.url);
writeFileSync(path, Buffer.concat(encodeSections(sampleSections())), { flag: "wx" });
