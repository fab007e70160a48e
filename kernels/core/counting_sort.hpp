#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "kernels/core/parallel.hpp"

namespace skerry {

/// Sorts fewer than 2^32 items into bins, keeping their order in each, whatever the threads.
/// bin_of(n) is under `bins`, and put(n, at) moves item n to its place. Afterwards bin b runs from
/// starts[b] to starts[b + 1].
template <class BinOf, class Put>
void counting_sort(std::size_t count, std::size_t bins, std::vector<std::uint32_t>& starts,
                   const Execution& execution, BinOf bin_of, Put put) {
  const std::size_t fewest = std::max<std::size_t>(1 << 14, bins);
  const std::size_t parts =
      count < 2 * fewest ? 1 : std::min(count / fewest, thread_count(execution));
  starts.assign(parts * bins + 1, 0);
  // Each part has its own cursors. The last part's come first, since they end where the bins do.
  const auto cursors_of = [&](std::size_t part) { return &starts[1 + (parts - 1 - part) * bins]; };
  const auto for_each_item = [&](auto use) {
    parallel_for(parts, execution, [&](std::size_t part) {
      std::uint32_t* cursors = cursors_of(part);
      for (std::size_t n = count * part / parts, end = count * (part + 1) / parts; n < end; ++n)
        use(n, cursors[bin_of(n)]++);
    });
  };
  for_each_item([](std::size_t, std::uint32_t) {});
  std::uint32_t total = 0;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    for (std::size_t part = 0; part < parts; ++part)
      total += std::exchange(cursors_of(part)[bin], total);
  }
  for_each_item(put);
  starts.resize(bins + 1);
}

}  // namespace skerry
