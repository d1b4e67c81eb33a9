import type { BackendName } from "../../src/backend.js";
import { type Analysis, loadNormalizer, type TrainOptions, train } from "../../src/index.js";
import { Random } from "../../src/random.js";
import { scratch } from "../support/scratch.js";

/** Lines of one of `before`, one of `forms` and one of `after`. Each form has its number of lines. */
interface Topic {
  before: string[];
  forms: Record<string, number>;
  after: string[];
}

const topic = (before: string, forms: Topic["forms"], after: string): Topic => ({
  before: before.split("|"),
  forms,
  after: after.split("|"),
});

const CHAT = [
  topic("come over|see them|we leave", { tomorrow: 320, tmrw: 40, "to morrow": 20 }, "at noon|by train"),
  topic("help me|call back|hurry up", { please: 80, pls: 40 }, "dear friend|right away"),
  topic("this was|such a", { great: 80, gr8: 40 }, "movie night|party time"),
  topic("if it fits|when ready", { "let me know": 80, lmk: 40 }, "very soon|either way"),
  topic("door bell|hold on", { "be right back": 60, brb: 12 }, "one moment|two minutes"),
  topic("wash the|fold each", { "big red blanket": 60 }, "with care|before bed"),
  topic("she lost my|charge your", { phone: 80 }, "again today|last week"),
  topic("i am|he feels", { fine: 80 }, "thank you|really truly"),
  topic("turn on that|dust our", { fan: 80, fn: 20 }, "over there|up high"),
  topic("they had|lots of", { fun: 120, fn: 20 }, "all day|with friends"),
];
const CHAT_SHORTHAND = ["tmrw", "pls", "gr8", "lmk", "brb", "fn"];

/** A made-up language, in which "7" is read "ша" and "ы" is a vowel. */
const FOREIGN = [
  topic("нок вем|луп дир", { каша: 80, ка7: 40 }, "зун тал|гим рос"),
  topic("пех жур|фим цок", { мырыны: 80, мрн: 40 }, "бал хет|чип юла"),
  topic("сэл вук|щур нэм", { долото: 80, зюзя: 40 }, "ярд ёлк|лещ гав"),
];
const FOREIGN_SHORTHAND = ["ка7", "мрн", "зюзя"];

function linesOf(topics: readonly Topic[]): string[] {
  const random = new Random(1);
  const pick = (options: string[]): string => options[random.below(options.length)];
  return topics
    .flatMap(({ before, forms, after }) =>
      Object.entries(forms).flatMap(([form, count]) =>
        Array.from({ length: count }, () => ({
          place: random.fraction(),
          line: `${pick(before)} ${form} ${pick(after)}`,
        })),
      ),
    )
    .sort((a, b) => a.place - b.place)
    .map(({ line }) => line);
}

/** Writes a seeded corpus, its lines without shorthand and its word list, and trains small models on them. */
function world(topics: readonly Topic[], shorthand: readonly string[]) {
  const file = scratch();
  const lines = linesOf(topics);
  const standard = lines.filter((line) => !line.split(" ").some((word) => shorthand.includes(word)));
  const corpus = file("corpus.txt", lines.join("\n"));
  const clean = file("clean.txt", standard.join("\n"));
  const words = file("words.txt", [...new Set(standard.join(" ").split(" "))].join("\n"));
  // A world has only a few distinct lines.
  const recipe = file("public.json", '{ "minRows": 1 }');
  let models = 0;
  const learn = async (options: Partial<TrainOptions>): Promise<string> => {
    const out = file(`model-${models++}.lh`);
    await train({
      out,
      recipe,
      words,
      method: "paper",
      dim: 24,
      window: 2,
      epochs: 30,
      threads: 1,
      ...options,
    });
    return out;
  };
  return { file, corpus, clean, words, recipe, learn };
}

export const chatWorld = () => world(CHAT, CHAT_SHORTHAND);
export const foreignWorld = () => world(FOREIGN, FOREIGN_SHORTHAND);

export async function analyze(model: string, text: string, backend?: BackendName): Promise<Analysis> {
  const normalizer = await loadNormalizer({ model, backend });
  try {
    return normalizer.analyze(text);
  } finally {
    normalizer.close();
  }
}

export async function normalize(model: string, text: string, backend?: BackendName): Promise<string> {
  return (await analyze(model, text, backend)).text;
}
