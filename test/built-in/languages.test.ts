import { statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PACKAGES } from "../../scripts/release/languages.mjs";
import { info, loadNormalizer } from "../../src/index.js";
import { LANGUAGES } from "../../src/model/model-source.js";
import { DECODERS } from "../support/backends.js";
import { CHECKOUT } from "../support/processes.js";

/** A line, and what it must become if it is not right as it stands. */
type Case = [input: string, output?: string];

const CASES: Record<string, Case[]> = {
  es: [
    ["no se xq tambien vienes", "no sé por qué también vienes"],
    ["mi madre esta en casa esta noche", "mi madre está en casa esta noche"],
    ["manana voy a la estacion despues del futbol", "mañana voy a la estación después del fútbol"],
    ["ayer fué un buen dia para tí", "ayer fue un buen día para ti"],
    ["¿Q quieres hacer?", "¿Qué quieres hacer?"],
    ["¡Tambien te kiero muchooo!", "¡También te quiero mucho!"],
    ["salí con mis amigas y sus primas"],
    ["dímelo ya, y devuélveselas cuando estés explicándoselo"],
    ["jajajaja no me lo creo"],
  ],
  de: [
    ["das ist fuer dich, ich moechte es nicht", "das ist für dich, ich möchte es nicht"],
    ["Die Strasse ist sehr gross", "Die Straße ist sehr groß"],
    ["DIE STRASSE IST SEHR GROSS"],
    ["Ich habe die Tuer und das Fentser geschlossen", "Ich habe die Tür und das Fenster geschlossen"],
    ["viele gruesse und gute n8", "viele Grüße und gute Nacht"],
    ["wir sehen uns am 3. vllt wieder", "wir sehen uns am 3. vielleicht wieder"],
    ["Am 3. Januar kommt die Fahrradkellerschlüsselliste zur Hausmeisterbesprechung."],
    ["gibts noch was, oder wars das?", "gibt es noch was, oder war es das?"],
  ],
  pt: [
    ["ele e muito legal e esta aqui", "ele é muito legal e está aqui"],
    ["tbm nao sei oq fazer amanha", "também não sei o que fazer amanhã"],
    ["a situacao ta dificil", "a situação está difícil"],
    ["De facto, a equipa teve uma óptima actuação."],
    ["kkkkk minhas amigas vão comprá-lo"],
  ],
  id: [
    ["aku gak tau knp dia blm dateng", "aku tidak tahu kenapa dia belum datang"],
    ["temen2 sudah membaca buku2 itu", "teman-teman sudah membaca buku-buku itu"],
    ["Anak2nya sdh pulang", "Anak-anaknya sudah pulang"],
    ["wkwkwk besok ada meeting dengan mereka"],
  ],
};
const KNOWN_FAILURES = ["no se xq tambien vienes", "ele e muito legal e esta aqui"];

describe.each(Object.keys(CASES))("the model of %s", async (language) => {
  const normalizer = await loadNormalizer({ language });
  const { example, mended } = PACKAGES[language];
  const cases: Case[] = [[example, mended], ...CASES[language]];

  for (const [input, output = input] of cases)
    (KNOWN_FAILURES.includes(input) ? test.fails : test)(input, () => {
      expect(normalizer.normalize(input)).toBe(output);
    });

  test("stores its language, and takes 15 MB at most", async () => {
    expect((await info({ model: language })).model?.language).toBe(language);
    expect(statSync(`${CHECKOUT}languages/${language}/model.lh`).size).toBeLessThanOrEqual(15e6);
  });

  test.each(DECODERS)("gives the same edits on the %s backend", async (backend) => {
    const other = await loadNormalizer({ language, backend });
    const inputs = cases.map(([input]) => input);
    expect(await other.analyzeBatch(inputs)).toEqual(inputs.map((input) => normalizer.analyze(input)));
  });

  test("leaves English alone", () => {
    const line = "I am going to the station, so please do not wait for me.";
    expect(normalizer.normalize(line)).toBe(line);
  });
});

test("with all languages, each line goes to its own model, and one of another language stays", async () => {
  const normalizer = await loadNormalizer({ language: LANGUAGES, model: "small" });
  const rows = [
    ...Object.entries(PACKAGES).map(([code, { example, mended }]) => [example, mended, code]),
    ["thx, i will call you tmrw", "thanks, i will call you tomorrow", "en"],
    ...["je ne sais pas pourquoi tu viens demain", "huomenna menen kauppaan ostamaan maitoa"].map((line) => [
      line,
      line,
      null,
    ]),
  ];
  const analyses = await normalizer.analyzeBatch(rows.map(([line]) => line as string));
  expect(analyses.map(({ text, language }) => [text, language])).toEqual(rows.map((row) => row.slice(1)));
});
