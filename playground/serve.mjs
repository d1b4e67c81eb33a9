// Builds the playground, and serves it to this computer only.
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError } from "commander";
import { context } from "esbuild";
import { buildPlayground } from "./build.mjs";

const HOST = "127.0.0.1";

/** @param {string} text */
function toPort(text) {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("Expected a whole number from 1 to 65535.");
}

const program = new Command("npm run playground --")
  .option("--out <folder>", "where to build", fileURLToPath(new URL("site", import.meta.url)))
  .option("--port <number>", "default: the first that is free from 8000", toPort)
  .option("--no-serve", "only build")
  .parse();
const { out, port, serve } = program.opts();

try {
  await buildPlayground(out);
  console.log(`Built the playground in ${out}`);
  if (serve) {
    const server = await (await context({ logLevel: "silent" })).serve({ servedir: out, host: HOST, port });
    console.log(`Open http://${HOST}:${server.port}/ and press Ctrl+C here to stop.`);
  }
} catch (error) {
  program.error(`error: ${/** @type {Error} */ (error).message}`);
}
