#include "kernels/points/blocks.hpp"

#include <algorithm>
#include <atomic>

#include "kernels/core/parallel.hpp"
#include "kernels/core/scratch.hpp"

namespace skerry {
namespace {

/// Threads share out sparse blocks. Dense ones have enough work within, and would fill the memory.
constexpr std::size_t kDense = 1 << 18;
/// Threads wait for each other at the end of a batch, so it is long, unless its discs are too many.
constexpr std::size_t kBatchPerThread = 16;

struct Block {
  std::vector<Disc> discs;
  bool is_made = false;
};

}  // namespace

void for_each_block(const Window& blocks, const Execution& execution,
                    FunctionRef<void(Cell, const Execution&, std::vector<Disc>&)> make,
                    TakeDiscs take) {
  const std::size_t count = blocks.width * blocks.height;
  const std::size_t threads = thread_count(execution);
  Lease<std::vector<Block>> batch;
  bool by_blocks = false;
  for (std::size_t next = 0; next < count;) {
    const std::size_t some = by_blocks ? std::min(kBatchPerThread * threads, count - next) : 1;
    const Execution inner{some > 1 ? 1 : execution.threads, execution.target};
    batch->resize(std::max(batch->size(), some));
    std::atomic<std::size_t> held = 0;
    parallel_for(some, execution, [&](std::size_t n) {
      Block& block = (*batch)[n];
      block.is_made = n == 0 || held < 2 * threads * kDense;
      if (!block.is_made) return;
      const Window at = blocks.part((next + n) % blocks.width, (next + n) / blocks.width, 1, 1);
      // Out of the shared array, whose elements would share a cache line.
      std::vector<Disc> discs = std::move(block.discs);
      discs.clear();
      make({at.i, at.j}, inner, discs);
      held += discs.size();
      block.discs = std::move(discs);
    });
    by_blocks = threads > 1;
    for (std::size_t n = 0; n < some && (*batch)[n].is_made; ++n, ++next) {
      std::vector<Disc>& discs = (*batch)[n].discs;
      take(discs);
      if (discs.size() < kDense) continue;
      by_blocks = false;
      if (n > 0) discs = std::vector<Disc>();
    }
  }
}

}  // namespace skerry
