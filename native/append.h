#pragma once

#include <vector>

namespace longhand {

// As push_back, for a small struct just made. GCC would build that on the stack field by field and copy it in
// one wide load, which stalls until the fields' stores are done.
template <typename T>
void append(std::vector<T>& items, const T item) {
  items.emplace_back() = item;
}

}  // namespace longhand
