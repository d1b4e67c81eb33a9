// Any tables are refused as a damaged model, or else they decode a text.
#include <cstring>
#include <optional>
#include <random>

#include "model-input.h"

using namespace longhand;
using namespace longhand::fuzz;

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

namespace {

constexpr size_t kMostGrowth = 64;
// A spelling model holds a language model, whose arrays are this deep in an input.
constexpr unsigned kDeepestPack = 3;

Bytes pack(const std::vector<Bytes>& arrays) {
  std::vector<uint32_t> header{static_cast<uint32_t>(arrays.size())};
  for (const Bytes& array : arrays) header.push_back(static_cast<uint32_t>(array.size()));
  Bytes bytes;
  const auto append = [&bytes](const uint8_t* data, size_t size) {
    bytes.insert(bytes.end(), data, data + size);
    bytes.resize((bytes.size() + 7) / 8 * 8);
  };
  append(reinterpret_cast<const uint8_t*>(header.data()), header.size() * sizeof(uint32_t));
  for (const Bytes& array : arrays) append(array.data(), array.size());
  return bytes;
}

// Changes one array of a pack, or now and then its header. A change of length is nearly always refused at
// once, so most changes keep it.
void mutate(Bytes& bytes, unsigned depth, std::minstd_rand& random) {
  const bool descends = depth == 0 || (depth < kDeepestPack && random() % 32 != 0);
  if (std::vector<Bytes> arrays = descends ? unpack(bytes) : std::vector<Bytes>(); !arrays.empty()) {
    if (depth == 0 || pack(arrays) == bytes) {
      mutate(arrays[random() % arrays.size()], depth + 1, random);
      bytes = pack(arrays);
      return;
    }
  }
  const size_t size = bytes.size();
  if (random() % 64 == 0) return bytes.clear();
  if (size > 0 && random() % 8 != 0) {
    // In a short stretch, so that an insertion does not shift all the rest.
    const size_t start = random() % size / 4 * 4;
    const size_t length = std::min(size - start, size_t{4} << random() % 4);
    LLVMFuzzerMutate(bytes.data() + start, length, length);
    return;
  }
  bytes.resize(size + kMostGrowth);
  bytes.resize(LLVMFuzzerMutate(bytes.data(), size, bytes.size()));
}

size_t write(const Bytes& bytes, uint8_t* data, size_t maxSize) {
  const size_t size = std::min(bytes.size(), maxSize);
  std::copy_n(bytes.begin(), size, data);
  return size;
}

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
  std::minstd_rand random(seed);
  Bytes bytes(data, data + size);
  mutate(bytes, 0, random);
  return write(bytes, data, maxSize);
}

// One model with a table of another.
extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t firstSize, const uint8_t* second,
                                            size_t secondSize, uint8_t* data, size_t maxSize, unsigned seed) {
  std::vector<Bytes> parts = unpack({first, first + firstSize});
  const std::vector<Bytes> others = unpack({second, second + secondSize});
  if (parts.size() != kParts || others.size() != kParts) return 0;
  parts[seed % kParts] = others[seed % kParts];
  return write(pack(parts), data, maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::vector<Bytes> parts = unpack({data, data + size});
  if (parts.size() != kParts) return 0;
  std::optional<DecoderTables> tables;
  try {
    tables.emplace(tablesOf(parts));
  } catch (const Error& error) {
    expect(std::strcmp(error.code(), "MODEL") == 0, "the code MODEL");
    return 0;
  }
  PassageDecoder decoder(*tables, alphabet());
  decode(decoder, toUnits(parts[kSampleText].data(), parts[kSampleText].size()), {kEverything, -kMaxMargin});
  return 0;
}
