/** FNV-1a over UTF-16 units, then spread by Fibonacci hashing. It is part of the file format. */
export function hashWord(word: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < word.length; index++)
    hash = Math.imul(hash ^ word.charCodeAt(index), 0x01000193);
  return Math.imul(hash, 0x9e3779b1) >>> 0;
}
