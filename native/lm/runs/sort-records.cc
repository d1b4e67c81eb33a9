#include "lm/runs/sort-records.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

#include "errors.h"
#include "parallel.h"

namespace longhand {
namespace {

constexpr unsigned kMostDigitBits = 11;
// Fewer records than this are not worth a thread.
constexpr size_t kLeastSlice = size_t{1} << 15;

// A stable sort by one digit of one field. Each thread moves a slice of the records to places of its own.
template <unsigned Width>
void distribute(const uint32_t* from, uint32_t* to, size_t count, unsigned key, unsigned shift, uint32_t mask,
                unsigned threads) {
  const size_t slices = std::clamp<size_t>(count / kLeastSlice, 1, threads);
  const auto startOf = [&](size_t slice) { return from + count * slice / slices * Width; };
  std::vector<std::array<size_t, size_t{1} << kMostDigitBits>> free(slices);
  parallelFor(slices, threads, [&](size_t slice, unsigned) {
    for (const uint32_t *record = startOf(slice), *end = startOf(slice + 1); record != end; record += Width)
      ++free[slice][record[key] >> shift & mask];
  });
  for (size_t digit = 0, place = 0; digit <= mask; ++digit) {
    for (auto& places : free) place += std::exchange(places[digit], place);
  }
  parallelFor(slices, threads, [&, to, key, shift, mask](size_t slice, unsigned) {
    size_t* const places = free[slice].data();
    for (const uint32_t *record = startOf(slice), *end = startOf(slice + 1); record != end; record += Width)
      std::memcpy(to + places[record[key] >> shift & mask]++ * Width, record, Width * sizeof(uint32_t));
  });
}

// `to` may be `sorted` itself.
template <unsigned Width>
size_t combine(const uint32_t* sorted, uint32_t* to, size_t count, unsigned keys) {
  uint32_t* end = to;
  for (const uint32_t* record = sorted; record != sorted + count * Width; record += Width) {
    unsigned same = 0;
    while (end != to && same < keys && record[same] == (end - Width)[same]) ++same;
    if (same == keys) {
      end[-1] += std::min(record[Width - 1], UINT32_MAX - end[-1]);
    } else {
      std::memmove(end, record, Width * sizeof(uint32_t));
      end += Width;
    }
  }
  return end - to;
}

template <unsigned Width>
size_t sortOfWidth(uint32_t* records, uint32_t* spare, size_t count, unsigned keys, unsigned threads) {
  std::array<uint32_t, Width> used{};
  for (size_t record = 0; record < count; ++record) {
    for (unsigned field = 0; field < Width; ++field) used[field] |= records[record * Width + field];
  }
  uint32_t *from = records, *to = spare;
  for (unsigned key = keys; key-- > 0;) {
    unsigned bits = 0;
    while (uint64_t{used[key]} >> bits != 0) ++bits;
    const unsigned passes = (bits + kMostDigitBits - 1) / kMostDigitBits;
    for (unsigned pass = 0; pass < passes; ++pass) {
      const unsigned digitBits = (bits + passes - 1) / passes;
      distribute<Width>(from, to, count, key, pass * digitBits, (1u << digitBits) - 1, threads);
      std::swap(from, to);
    }
  }
  return combine<Width>(from, records, count, keys);
}

}  // namespace

size_t sortRecords(Span<uint32_t> records, Span<uint32_t> spare, unsigned width, unsigned keys,
                   unsigned threads) {
  constexpr std::array sorts{sortOfWidth<2>,
                             sortOfWidth<3>,
                             sortOfWidth<4>,
                             sortOfWidth<5>,
                             sortOfWidth<6>,
                             sortOfWidth<7>,
                             sortOfWidth<kMaxRecordWidth>};
  requireArgument(keys >= 1 && keys < width && width <= kMaxRecordWidth,
                  "expected keys and a field after them");
  requireArgument(records.size() % width == 0 && spare.size() == records.size(),
                  "expected whole records, and as much spare room");
  requireArgument(records.size() == 0 || records.end() <= spare.begin() || spare.end() <= records.begin(),
                  "expected spare room apart from the records");
  return sorts[width - 2](records.begin(), spare.begin(), records.size() / width, keys, threads);
}

}  // namespace longhand
