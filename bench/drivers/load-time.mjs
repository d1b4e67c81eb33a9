// Prints the seconds of processor time that loading a normalizer takes, given its options as JSON.
import { loadNormalizer } from "../../dist/index.js";

const start = process.cpuUsage();
await loadNormalizer(JSON.parse(process.argv[2]));
const { user, system } = process.cpuUsage(start);
console.log((user + system) / 1e6);
