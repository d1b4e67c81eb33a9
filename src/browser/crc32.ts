const POLYNOMIAL = 0xedb88320;

/** Row k holds the remainder of each byte followed by k zero bytes. */
function remainders(): Int32Array {
  const table = new Int32Array(4 * 256);
  for (let at = 0; at < table.length; at++) {
    let value = at < 256 ? at : table[at - 256];
    for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? POLYNOMIAL : 0);
    table[at] = value;
  }
  return table;
}

/** The CRC-32 of zlib and PNG, four bytes at a step. */
export function crc32(bytes: Uint8Array): number {
  const table = remainders();
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let sum = -1;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) {
    sum ^= words.getInt32(at, true);
    sum =
      table[768 + (sum & 255)] ^
      table[512 + ((sum >>> 8) & 255)] ^
      table[256 + ((sum >>> 16) & 255)] ^
      table[sum >>> 24];
  }
  for (; at < bytes.length; at++) sum = table[(sum ^ bytes[at]) & 255] ^ (sum >>> 8);
  return ~sum >>> 0;
}
