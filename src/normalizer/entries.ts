/** Normal form C, straight apostrophes and single spaces. */
export function tidy(text: string): string {
  return text.normalize("NFC").replace(/[‘’ʼ]/g, "'").replace(/\s+/g, " ").trim();
}

export function overrideEntry(original: string, replacement: string): [string, string] {
  const key = original.toLowerCase();
  return [key, replacement === original ? key : replacement];
}

/** The pattern of a keep list's entry, if it is written as /pattern/flags. Throws a SyntaxError if it is bad. */
export function keepPattern(entry: string): RegExp | undefined {
  const parts = /^\/(.+)\/([dgimsuvy]*)$/.exec(entry);
  return parts ? new RegExp(parts[1], parts[2]) : undefined;
}
