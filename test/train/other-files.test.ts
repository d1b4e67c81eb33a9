import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { embed } from "../../src/index.js";
import { readArpa } from "../../src/node/formats/read-arpa.js";
import { readVectors } from "../../src/node/formats/read-vectors.js";
import { loadModel } from "../../src/node/load-model.js";
import { chatWorld, normalize } from "./small-worlds.js";

const { file, corpus, clean, learn } = chatWorld();
const FORMATS = join(process.env.LONGHAND_DATA ?? "../shared/data", "formats");
const pairs = file(
  "dictionary.csv",
  "\uFEFFSlang,Meaning\r\nfne,fine\r\nFNE,phone\r\nidk,I don’t know\r\nto day,today\r\n",
);

// "am phone" is likely here, which the corpus would never say.
const ARPA = String.raw`\data\
ngram 1=6
ngram 2=1

\1-grams:
-99	<s>	0
-1	</s>
-1	<unk>
-1	am	-1
-0.5	fine
-1	Phone

\2-grams:
-0.05	am Phone

\end\
`;

describe.each(BACKENDS)("other people's files on the %s backend", (backend) => {
  it("takes a dictionary as an unweighted lexicon, whose first reading wins", async () => {
    const model = await learn({ pairs, backend });
    expect(await normalize(model, "idk, my fne to day", backend)).toBe("i don't know, my fine today");
  });

  it("lets clean text choose among a dictionary's readings", async () => {
    const model = await learn({ pairs, clean, backend });
    expect(await normalize(model, "she lost my fne\ni am fne", backend)).toBe("she lost my phone\ni am fine");
  });

  it("decodes with a given ARPA model", async () => {
    const model = await learn({ pairs, lm: file("odd.arpa", ARPA), backend });
    expect(await normalize(model, "she lost my fne\ni am fne", backend)).toBe("she lost my fine\ni am phone");
  });

  it("mines given vectors, with phrases joined by underscores", async () => {
    const rows = [
      "please 1 0 0",
      "pls 1 0.1 0",
      "tomorrow 0 1 0",
      "tmrw 0 -1 0",
      "let_me_know 0 0 1",
      "lmk 0 0 1",
    ];
    const model = await learn({ corpus, vectors: file("glove.txt", rows.join("\n")), backend });
    expect(await normalize(model, "pls lmk tmrw", backend)).toBe("please let me know tmrw");
  });
});

it("mines the vectors that embed wrote", async () => {
  const vectors = file("vectors.bin");
  await embed({ corpus, out: vectors, loss: "hs", dim: 24, window: 2, epochs: 30, threads: 1 });
  expect(await normalize(await learn({ corpus, vectors }), "pls come tmrw")).toBe("please come tomorrow");
});

describe.skipIf(!existsSync(FORMATS))("the samples in the data folder (skipped without it)", () => {
  it.each(["fasttext.vec", "glove.txt", "word2vec-gensim.bin", "word2vec-newline.bin"])(
    "keeps the directions in %s",
    async (name) => {
      const given = await readVectors(join(FORMATS, name));
      const word = given.words.find((candidate) => /^[a-z]{3,}$/i.test(candidate)) as string;
      const text = file(`${name}.txt`, `${word} again\n`.repeat(500));
      const model = await loadModel(await learn({ corpus: text, pairs, vectors: join(FORMATS, name) }));
      const { dim, data } = given.vectors;
      const row = data.subarray(given.words.indexOf(word) * dim).subarray(0, dim);
      const stored =
        model.vectors()?.data.subarray(model.tables.lexicon.find(word.toLowerCase()) * dim) ?? [];
      for (const [at, value] of row.entries()) expect(stored[at]).toBeCloseTo(value / Math.hypot(...row), 5);
    },
  );

  it.each(["kenlm.arpa", "irstlm.arpa"])("lets %s choose", async (name) => {
    const lm = join(FORMATS, name);
    const words = file("arpa-words.txt", (await readArpa(lm)).words.join("\n"));
    const model = await learn({ pairs: file("d.tsv", "d\tdo\nd\tthe\n"), words, lm });
    for (const backend of BACKENDS) {
      expect(await normalize(model, "d you know\nit is in d house", backend)).toBe(
        "do you know\nit is in the house",
      );
    }
  });
});
