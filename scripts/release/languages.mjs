// Packs each language's model as an npm package of its own.
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CHECKOUT, NPM, run } from "./tools.mjs";

/** Each package's language, with a message that its model must mend. */
export const PACKAGES = {
  es: { name: "Spanish", example: "no se q dia es tu cumpleanos", mended: "no sé qué día es tu cumpleaños" },
  de: { name: "German", example: "ich hab heut nix gemacht", mended: "ich habe heute nichts gemacht" },
  pt: { name: "Brazilian Portuguese", example: "vc nao vem hj", mended: "você não vem hoje" },
  id: { name: "Indonesian", example: "anak2 yg blm makan", mended: "anak-anak yang belum makan" },
};

/**
 * Returns the paths of the tarballs.
 * @param {string} destination
 */
export function packLanguages(destination) {
  const { version } = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"));
  const scratch = mkdtempSync(join(tmpdir(), "longhand-languages-"));
  try {
    return Object.entries(PACKAGES).map(([code, { name, example, mended }]) => {
      const folder = join(scratch, code);
      const manifest = {
        name: `longhand-${code}`,
        version,
        description: `Longhand's ${name} model, which turns noisy text into standard text`,
        license: "SEE LICENSE IN model-card.md",
        exports: { "./model.lh": "./model.lh", "./package.json": "./package.json" },
      };
      const readme = `# ${manifest.name}

${manifest.description}. [model-card.md](model-card.md) gives its sources and terms.

\`\`\`sh
npm install longhand ${manifest.name}
echo "${example}" | npx longhand --language ${code}   # ${mended}
\`\`\`
`;
      mkdirSync(folder);
      writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
      writeFileSync(join(folder, "README.md"), readme);
      copyFileSync(join(CHECKOUT, "languages", code, "model.lh"), join(folder, "model.lh"));
      copyFileSync(join(CHECKOUT, "docs/model-card.md"), join(folder, "model-card.md"));
      const pack = [...NPM, "pack", "--json", "--pack-destination", destination];
      return join(destination, JSON.parse(run(pack, { cwd: folder }))[0].filename);
    });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
