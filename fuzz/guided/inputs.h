#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "model/packed.h"
#include "text/alphabet.h"
#include "text/token.h"

// How the targets read their inputs, and the files that seeds.mjs leaves in their working folder.
namespace longhand::fuzz {

using Bytes = std::vector<uint8_t>;

inline void expect(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "expected %s\n", what);
  std::abort();
}

inline Bytes readFile(const char* path) {
  std::ifstream file(path, std::ios::binary);
  expect(file.good(), "to be started by fuzz/run.mjs");
  return {std::istreambuf_iterator<char>(file), {}};
}

// The arrays of a pack, or none if it is not one. Each is an allocation of its own, so that AddressSanitizer
// sees a read past its end.
inline std::vector<Bytes> unpack(const Bytes& bytes) {
  std::vector<Bytes> arrays;
  try {
    Unpacker unpacker(bytes, "input");
    for (uint32_t left = *reinterpret_cast<const uint32_t*>(bytes.data()); left > 0; --left) {
      const Span<const uint8_t> array = unpacker.next<uint8_t>();
      arrays.emplace_back(array.begin(), array.end());
    }
  } catch (const Error&) {
    arrays.clear();
  }
  return arrays;
}

inline const Alphabet& alphabet() {
  static const Bytes bytes = readFile("alphabet");
  static Unpacker arrays(bytes, "alphabet");
  static const Alphabet tables{arrays.next<uint8_t>(), arrays.next<uint16_t>()};
  return tables;
}

// A byte is a character of Latin-1, but 0xff and the two bytes after it are any UTF-16 unit.
inline std::vector<char16_t> toUnits(const uint8_t* bytes, size_t size) {
  std::vector<char16_t> units;
  units.reserve(size);
  for (size_t at = 0; at < size; ++at) {
    const bool isEscape = bytes[at] == 0xff && at + 2 < size;
    units.push_back(isEscape ? bytes[at + 1] << 8 | bytes[at + 2] : bytes[at]);
    if (isEscape) at += 2;
  }
  return {units.begin(), units.end()};
}

}  // namespace longhand::fuzz
