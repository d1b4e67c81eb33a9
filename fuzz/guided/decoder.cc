// Any text decodes under any settings, and what a decoder has read before does not change the result.
#include <cstring>
#include <deque>

#include "model-input.h"

using namespace longhand;
using namespace longhand::fuzz;

namespace {

// The first bytes of an input. The text follows.
enum Option : size_t { kModel, kKinds, kMinMargin, kOptions };

struct OpenModel {
  explicit OpenModel(const Bytes& bytes) : parts(unpack(bytes)) {}

  std::vector<Bytes> parts;
  DecoderTables tables{tablesOf(parts)};
  PassageDecoder warm{tables, alphabet()};
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static std::deque<OpenModel> models;
  if (models.empty()) {
    for (const Bytes& model : unpack(readFile("models"))) models.emplace_back(model);
  }
  if (size < kOptions) return 0;
  OpenModel& model = models[data[kModel] % models.size()];
  const DecodeSettings settings{~data[kKinds] & kEverything,
                                static_cast<int8_t>(data[kMinMargin]) * (kMaxMargin / 128)};
  const std::vector<char16_t> text = toUnits(data + kOptions, size - kOptions);
  const std::vector<Rewrite> rewrites = decode(model.warm, text, settings);

  // A new decoder costs more than a short text does.
  if (hashWord({text.data(), text.size()}) >> 29 != 0) return 0;
  PassageDecoder cold(model.tables, alphabet());
  const std::vector<Rewrite> again = decode(cold, text, settings);
  const auto isSame = [](const Rewrite& a, const Rewrite& b) { return std::memcmp(&a, &b, sizeof a) == 0; };
  expect(std::equal(rewrites.begin(), rewrites.end(), again.begin(), again.end(), isSame),
         "the same rewrites from a new decoder");
  return 0;
}
