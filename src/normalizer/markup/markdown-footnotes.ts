import type { MarkdownConfig } from "@lezer/markdown";

const LABEL = /^\[\^[^\]\s]+\]:/;
const INDENT = 4;

/** A footnote's definition holds blocks, as a list item does. Without this, its later paragraphs would be code. */
export const FOOTNOTES: MarkdownConfig = {
  defineNodes: [
    {
      name: "Footnote",
      block: true,
      composite(_, line) {
        if (line.next >= 0 && line.indent < line.baseIndent + INDENT) return false;
        line.moveBaseColumn(line.baseIndent + INDENT);
        return true;
      },
    },
  ],
  parseBlock: [
    {
      name: "Footnote",
      before: "LinkReference",
      parse(context, line) {
        const label = LABEL.exec(line.text.slice(line.pos));
        if (!label || line.indent >= line.baseIndent + INDENT) return false;
        context.startComposite("Footnote", line.pos);
        line.moveBase(line.skipSpace(line.pos + label[0].length));
        return null;
      },
      endLeaf: (_, line) => LABEL.test(line.text.slice(line.pos)),
    },
  ],
};
