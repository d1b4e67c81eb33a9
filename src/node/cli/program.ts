import { Command, Option } from "commander";
import {
  controlFlags,
  decodingFlags,
  domainFlag,
  embeddingFlags,
  jsonFlag,
  layerFlags,
  modelAliasFlag,
  normalizerFlags,
  numberFlag,
  outFlag,
  proseFlags,
  recordFlags,
  trainingFlags,
} from "./flags.js";
import { VERSION } from "./version.js";

interface Subcommand {
  /** The name and the arguments. */
  usage: string;
  description: string;
  flags: Option[];
  /** A command's code is loaded only when it runs, which keeps start-up short. */
  load(): Promise<{ run(...args: never[]): Promise<void> }>;
}

const subcommands = (): Subcommand[] => [
  {
    usage: "normalize [file...]",
    description: "normalize files or standard input (the default command)",
    flags: [
      ...normalizerFlags(),
      ...proseFlags(),
      ...recordFlags(),
      new Option("--suffix <text>", "write to new columns or fields, named with this suffix"),
      jsonFlag("print { text, edits } for each line or cell"),
      new Option("--out <file>", "write here, not to standard output; may be the input, or end in .gz"),
    ],
    load: () => import("./normalize.js"),
  },
  {
    usage: "serve",
    description: "normalize over HTTP: POST /normalize",
    flags: [
      ...normalizerFlags(),
      ...proseFlags(),
      numberFlag("--port <n>", "0 picks a free one (default: 8080)"),
      new Option("--host <address>", "the address to listen on (default: 127.0.0.1)"),
    ],
    load: () => import("./serve.js"),
  },
  {
    usage: "train [corpus...]",
    description: "learn a model from raw text, labels or both",
    flags: [
      new Option("--out <file>", "the model to write, unless the recipe names it"),
      new Option("--recipe <file>", "a JSON file of these options and more"),
      ...recordFlags(),
      ...trainingFlags(),
      ...controlFlags(),
      domainFlag(),
      ...embeddingFlags(),
    ],
    load: () => import("./train.js"),
  },
  {
    usage: "embed <corpus...>",
    description: "learn word vectors",
    flags: [outFlag("word2vec's format; binary if it ends in .bin"), ...recordFlags(), ...embeddingFlags()],
    load: () => import("./embed.js"),
  },
  {
    usage: "eval <gold...>",
    description: "score a model on labelled text",
    flags: [...normalizerFlags(), new Option("--ignore-case", "ignore case in ERR"), jsonFlag()],
    load: () => import("./eval.js"),
  },
  {
    usage: "explain <text...>",
    description: "show why each word is changed or left alone",
    flags: [
      ...decodingFlags(),
      ...controlFlags(),
      ...layerFlags(),
      ...proseFlags(),
      numberFlag("--best <n>", "how many sentences (default: 5)"),
      jsonFlag(),
    ],
    load: () => import("./explain.js"),
  },
  {
    usage: "export [model]",
    description: "write parts of a model for other tools",
    flags: [
      modelAliasFlag(),
      domainFlag(),
      new Option("--vectors <file>", "word2vec's format; binary if it ends in .bin"),
      new Option("--lm <file>", "the language model, as ARPA"),
      new Option("--lexicon <file>", "the pairs, as TSV"),
      new Option("--fst <file>", "the lexicon as OpenFst text, with its symbols in <file>.syms"),
      new Option("--synonyms <file>", "the pairs that are safe with no context, in Solr's format"),
    ],
    load: () => import("./export.js"),
  },
  {
    usage: "review <model> <corpus...>",
    description: "write questions about your text, as a page or for a program",
    flags: [
      outFlag("the HTML page to write, or its rows if the name ends in .jsonl"),
      numberFlag("--uses <n>", "write this many doubtful words in their sentences, as .jsonl"),
      numberFlag("--seed <n>", "another seed draws other uses (default: 1)"),
      ...layerFlags(),
      ...recordFlags(),
    ],
    load: () => import("./review.js"),
  },
  {
    usage: "info [model]",
    description: "describe the installation and a model",
    flags: [modelAliasFlag(), jsonFlag()],
    load: () => import("./info.js"),
  },
];

export function createProgram(): Command {
  const program = new Command("longhand")
    .description("Turns noisy text into standard text, and learns a domain's shorthand from raw text.")
    .version(VERSION)
    .addHelpText("after", '\nTry:\n  echo "c u tmrw" | longhand\n  longhand help normalize')
    .configureOutput({
      outputError: (text, write) =>
        write(
          `${text
            .trim()
            .replace(/^error/, "longhand")
            .replace("\n", " ")}\n`,
        ),
    })
    .exitOverride();
  for (const { usage, description, flags, load } of subcommands()) {
    const command = program
      .command(usage, { isDefault: usage.startsWith("normalize") })
      .description(description);
    for (const flag of flags) command.addOption(flag);
    command.action(async (...args) => (await load()).run(...(args as never[])));
  }
  return program;
}

/** Each option's flag, by its name in the API. */
export function flagsOf(program: Command): Map<string, string | undefined> {
  const options = program.commands.flatMap((command) => command.options);
  return new Map(options.map((option) => [option.attributeName(), option.long]));
}
