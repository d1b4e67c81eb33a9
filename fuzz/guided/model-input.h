#pragma once

#include <algorithm>
#include <vector>

#include "decode/decoder.h"
#include "inputs.h"

namespace longhand::fuzz {

// A model as the addon is handed it, behind the file's checksum, is a pack: the tables of kTableNames, and
// these.
enum Part : size_t { kSampleText = kTableNames.size(), kParts };

inline PackedTables tablesOf(const std::vector<Bytes>& parts) {
  PackedTables packed;
  std::copy_n(parts.begin(), packed.sections.size(), packed.sections.begin());
  return packed;
}

// All kinds of edit, and after the rewrites every reading: see EVERY_READING in src/decode/rewrite.ts.
constexpr unsigned kEverything = (2u << kEditKinds) - 1;

// Decodes, and checks what the callers count on.
inline std::vector<Rewrite> decode(PassageDecoder& decoder, const std::vector<char16_t>& text,
                                   DecodeSettings settings) {
  std::vector<Rewrite> rewrites;
  decoder.decode({text.data(), text.size()}, 0, settings, rewrites);
  uint32_t covered = 0;
  for (const Rewrite& rewrite : rewrites) {
    expect(rewrite.start < rewrite.end && rewrite.end <= text.size(), "a rewrite within the text");
    if (rewrite.kind >> kEditKinds != 0) continue;
    expect(rewrite.start >= covered, "rewrites that do not overlap");
    expect(rewrite.margin >= settings.minMargin, "rewrites with the least margin");
    covered = rewrite.end;
  }
  return rewrites;
}

}  // namespace longhand::fuzz
