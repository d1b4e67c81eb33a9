// What src/decode/wasm-decoder.ts calls. An instance holds one model, and all of it goes when the instance
// does.
#include <optional>
#include <string>
#include <vector>

#include "decode/decoder.h"

#define LONGHAND_EXPORT(name) extern "C" __attribute__((export_name(#name)))

namespace longhand::binding {
namespace {

static_assert(sizeof(Rewrite) == kFields * sizeof(int32_t));

struct OpenModel {
  DecoderTables tables;
  Alphabet alphabet;
};

// The tables in the order of kTableNames, and then these.
enum Input : size_t { kLayer = kTableNames.size(), kKinds, kFolded, kInputs };

Span<const uint8_t> inputs[kInputs];
const OpenModel* model = nullptr;

}  // namespace

// A call under way. One that gives the event loop a turn keeps its place here while others run.
struct Reader {
  PassageDecoder decoder{model->tables, model->alphabet};
  std::vector<char16_t> text;
  std::vector<Rewrite> rewrites;
  bool started = false;
};

// Where the caller is to write an input.
LONGHAND_EXPORT(inputRoom) uint8_t* inputRoom(size_t input, size_t bytes) {
  requireArgument(input < kInputs, "expected fewer tables");
  auto* room = new uint8_t[bytes];
  inputs[input] = {room, bytes};
  return room;
}

LONGHAND_EXPORT(openModel) void openModel() {
  PackedTables packed;
  std::copy_n(inputs, packed.sections.size(), packed.sections.begin());
  packed.layer = inputs[kLayer];
  const Span<const uint16_t> folded{reinterpret_cast<const uint16_t*>(inputs[kFolded].data()),
                                    inputs[kFolded].size() / sizeof(uint16_t)};
  model = new OpenModel{DecoderTables(packed), {inputs[kKinds], folded}};
}

LONGHAND_EXPORT(newReader) Reader* newReader() { return new Reader; }

// Where the caller is to write the next text.
LONGHAND_EXPORT(textRoom) char16_t* textRoom(Reader* reader, size_t length) {
  reader->text.resize(length);
  reader->started = false;
  return reader->text.data();
}

// Decodes passages until they hold `enough` tokens, and returns whether the text may have more.
LONGHAND_EXPORT(decode)
bool decode(Reader* reader, uint32_t index, unsigned kinds, Cost minMargin, size_t enough) {
  if (!reader->started) reader->decoder.start({reader->text.data(), reader->text.size()});
  reader->started = true;
  for (size_t tokens = 0; tokens < enough; tokens += reader->decoder.tokensRead()) {
    if (!reader->decoder.decodeNext(index, {kinds, minMargin}, reader->rewrites)) return false;
  }
  return true;
}

LONGHAND_EXPORT(rewrites) const Rewrite* rewrites(const Reader* reader) { return reader->rewrites.data(); }
LONGHAND_EXPORT(rewriteCount) size_t rewriteCount(const Reader* reader) { return reader->rewrites.size(); }
LONGHAND_EXPORT(clearRewrites) void clearRewrites(Reader* reader) { reader->rewrites.clear(); }

}  // namespace longhand::binding
