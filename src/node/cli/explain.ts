import { type Explanation, explain } from "../../index.js";
import { type NormalizerFlags, openNormalizer } from "./open-normalizer.js";
import { columns, printJson, printLines } from "./print.js";

type Flags = NormalizerFlags & { best?: number; json?: boolean };
type Token = Explanation["tokens"][number];
type Candidate = Token["candidates"][number];

const HEADINGS = [
  "",
  "candidate",
  "kind",
  "sources",
  "prior",
  "lm",
  "posterior",
  "network",
  "trees",
  "score",
  "confidence",
  "verdict",
];

function legendOf({ tokens, cutOff }: Explanation): string[] {
  const candidates = tokens.flatMap((token) => token.candidates);
  if (candidates.length === 0) return [];
  const score = "the posterior, with lm and network averaged if both were asked and with a cap, plus trees";
  return columns([
    [
      "sources",
      "the cost, in nats, of writing the word for the candidate: by habit, as a typo, or with letters dropped",
    ],
    ...(candidates.some(({ sources }) => "listed" in sources || "pack" in sources || "near" in sources)
      ? [
          [
            "",
            "or of a listed reading, a pack's, a near word of a vocabulary or pack, or the model's beside them",
          ],
        ]
      : []),
    ["prior", "the log-odds against keeping the word, before its neighbours are read"],
    ["posterior", "the prior plus lm, what the language model makes of its neighbours"],
    ["score", score + (candidates.some(({ fixed }) => fixed) ? ". A fixed one was set in training" : "")],
    [
      "confidence",
      `the score's share beside the word's others and keeping it. An edit needs ${cutOff.toFixed(2)}`,
    ],
  ]);
}

const OUTCOMES: Record<Token["outcome"], string> = {
  changed: "changed",
  overridden: "changed by an override",
  kept: "left alone, by a keep list",
  listed: "left alone, as a vocabulary or a pack has it",
  spared: "left alone, as the model never changes it",
  name: "left alone, as an unknown word with a capital inside",
  alone: "left alone",
};

/** A form whose listed readings leave itself out cannot be kept at any cost. */
const CERTAIN = 1000;
const shown = (value: number | null): string =>
  value === null ? "-" : value > CERTAIN ? "certain" : value.toFixed(1);
const rough = (value: number): number => (value < 1e-9 ? 0 : Number(value.toPrecision(1)));
const percent = (share: number): string => `${rough(100 * share)}%`;
const nameOf = ({ original, target }: Candidate, { text }: Token): string =>
  original === text ? target : `${target} (for ${original})`;

function rowOf(candidate: Candidate, token: Token): string[] {
  const { kind, prior, posterior, network, trees, score, confidence } = candidate;
  const sources = Object.entries(candidate.sources).map(([name, cost]) => `${name} ${shown(cost)}`);
  const parts = [prior, posterior - prior, posterior, network && 0 - network, trees];
  return [
    candidate.chosen ? "->" : "",
    nameOf(candidate, token),
    kind,
    candidate.fixed ? "fixed" : sources.join(", "),
    ...parts.map((part) => shown(candidate.fixed ? null : part)),
    shown(score),
    score === null ? "-" : confidence.toFixed(3),
    candidate.verdict,
  ];
}

function noiseOf({ noise }: Token): string | undefined {
  if (!noise) return undefined;
  const { habit, typo, dropped, foreign } = noise;
  const language = foreign >= 0.01 ? `, another language ${percent(foreign)}` : "";
  return `noise: habits x${rough(habit)}, typos ${percent(typo)}, dropped ${percent(dropped)}${language}`;
}

/** Most candidates never reach the language model, and one number says why. */
const fellEarly = ({ verdict, prior, posterior }: Candidate): boolean =>
  verdict === "unlikely" && prior === posterior;

/** One table, so that its columns line up, with each word's title above its rows, and the noise where it changes. */
function wordsOf(tokens: readonly Token[]): string[] {
  const rows = tokens.map((token) =>
    token.candidates.filter((each) => !fellEarly(each)).map((each) => rowOf(each, token)),
  );
  const [heading, ...table] = columns([HEADINGS, ...rows.flat()]);
  const lines = table.length > 0 ? [heading] : [];
  let [next, lastNoise] = [0, ""];
  for (const [index, token] of tokens.entries()) {
    const noise = noiseOf(token) ?? lastNoise;
    const notes = [OUTCOMES[token.outcome]];
    if (token.capitalised) notes.push("its capitals suggest a name");
    if (noise !== lastNoise) notes.push(noise);
    lastNoise = noise;
    lines.push(`${token.text}: ${notes.join("; ")}`, ...rows[index].map(() => table[next++]));
    const early = token.candidates
      .filter(fellEarly)
      .map((each) => `${nameOf(each, token)} ${shown(each.prior)}`);
    if (early.length > 0) lines.push(`    too low a prior: ${early.join(", ")}`);
  }
  return lines;
}

function report(explanation: Explanation): string[] {
  const { text, language, tokens, shielded, sentences } = explanation;
  if (language === null) return [text, "It fits none of the languages, and so stays as it is."];
  const isPlain = ({ outcome, candidates }: Token): boolean => outcome === "alone" && candidates.length === 0;
  const listed = (title: string, words: string[]): string[] =>
    words.length > 0 ? [`${title}: ${[...new Set(words)].join(" ")}`] : [];
  const sections = [
    [text],
    language ? [`Language: ${language}`] : [],
    wordsOf(tokens.filter((token) => !isPlain(token))),
    [
      ...listed(
        "No candidates",
        tokens.filter(isPlain).map((token) => token.text),
      ),
      ...listed("Not read as words", shielded),
    ],
    legendOf(explanation),
    columns([["cost", "sentence"], ...sentences.map(({ cost, text }) => [cost.toFixed(2), text])]),
  ];
  return sections.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
}

export async function run(words: string[], { best, json, ...options }: Flags): Promise<void> {
  // It is the reference decoder that shows its work, whichever backend loads.
  const normalizer = await openNormalizer({ ...options, backend: "reference" });
  const explanation = await explain(normalizer, words.join(" "), { best });
  if (json) printJson(explanation);
  else printLines([report(explanation).join("\n\n")]);
}
