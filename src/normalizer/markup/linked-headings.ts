/** What follows the "#" of a link's target, and a text in brackets, which in Pandoc and wikis may name a heading. */
const FRAGMENT = /(?<=[\w("'<=/[]|\]: )#(?:user-content-)?([^\s"'<>)\]]+)|\[#?([^[\]\n]+)\](?![(:])/g;
const MARKUP = /\]\([^()]*\)|\]\[[^[\]]*\]|<[^<>]*>|&#?\w+;/g;
const MAX_HEADING_LENGTH = 1000;

function unescaped(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

/** Each site makes its anchors in its own way, and numbers those that recur. All of them keep the letters. */
const lettersOf = (text: string): string =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\P{L}+/gu, "");

/** Tells whether a link in a Markdown document may point to a heading, whose anchor is made from its words. */
export function isLinkedIn(document: string): (heading: string) => boolean {
  const targets = new Set<string>();
  for (const [, fragment, label] of document.matchAll(FRAGMENT))
    targets.add(lettersOf(label ?? unescaped(fragment)));
  return (heading) => {
    if (heading.length > MAX_HEADING_LENGTH) return false;
    // Within backticks, what looks like a tag is text.
    const shown = heading.split("`").map((part, at) => (at % 2 === 1 ? part : part.replace(MARKUP, "")));
    const spellings = [heading, shown.join(""), heading.replace(/!\[[^[\]]*(?=\])/g, "").replace(MARKUP, "")];
    return spellings.some((spelling) => targets.has(lettersOf(spelling)));
  };
}
