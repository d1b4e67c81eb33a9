// Memory that all the JavaScript threads of a process share, found by a key. See src/node/shared-bytes.ts.
#include <map>
#include <memory>
#include <mutex>

#include "binding/napi/module.h"
#include "binding/napi/values.h"
#include "huge-pages.h"

namespace longhand::binding {
namespace {

struct Block {
  std::unique_ptr<uint8_t[]> bytes;
  size_t size;
  bool isFilled;
};
using Share = std::shared_ptr<Block>;

struct Registry {
  std::mutex mutex;
  // Each ArrayBuffer holds a share, so a block goes with the last of them.
  std::map<std::string, std::weak_ptr<Block>> blocks;
};

// Never destroyed, since workers may run on while the process exits.
Registry& registry() {
  static Registry* const only = new Registry;
  return *only;
}

// A filled block, a new one, or none while another caller is filling it.
std::pair<Share, bool> claim(const std::string& key, size_t size) {
  auto& [mutex, blocks] = registry();
  const std::lock_guard<std::mutex> lock(mutex);
  for (auto at = blocks.begin(); at != blocks.end();) at = at->second.expired() ? blocks.erase(at) : ++at;
  if (Share known = blocks[key].lock()) return {known->isFilled ? known : nullptr, true};
  const auto block =
      std::make_shared<Block>(Block{std::unique_ptr<uint8_t[]>(new uint8_t[size]), size, false});
  expectFilling({block->bytes.get(), size});
  blocks[key] = block;
  return {block, false};
}

Napi::Value claimBytes(const Napi::CallbackInfo& info) {
  const auto [block, isFilled] =
      claim(toString(info[0], "key"), toInteger<size_t>(info[1], "size", 1, UINT32_MAX));
  if (!block) return info.Env().Undefined();
  auto claimed = Napi::Object::New(info.Env());
  claimed.Set("buffer", Napi::ArrayBuffer::New(info.Env(), block->bytes.get(), block->size,
                                               [share = block](Napi::Env, void*) {}));
  claimed.Set("isFilled", isFilled);
  return claimed;
}

Napi::Value settleBytes(const Napi::CallbackInfo& info) {
  const std::string key = toString(info[0], "key");
  const bool isFilled = info[1].ToBoolean();
  auto& [mutex, blocks] = registry();
  const std::lock_guard<std::mutex> lock(mutex);
  const Share block = blocks[key].lock();
  if (block && isFilled) {
    block->isFilled = true;
  } else {
    blocks.erase(key);
  }
  return info.Env().Undefined();
}

const Registration registration([](Napi::Object exports) {
  define(exports, "claimBytes", claimBytes);
  define(exports, "settleBytes", settleBytes);
});

}  // namespace
}  // namespace longhand::binding
