#include "kernels/points/blocks.hpp"

#include <algorithm>

#include "kernels/core/parallel.hpp"
#include "kernels/core/scratch.hpp"

namespace skerry {

void for_each_block(const Window& blocks, const Execution& execution,
                    FunctionRef<void(Cell, const Execution&, std::vector<Disc>&)> make,
                    TakeDiscs take) {
  const std::size_t count = blocks.width * blocks.height;
  const std::size_t threads = thread_count(execution);
  Lease<std::vector<std::vector<Disc>>> made;
  // Threads share out sparse blocks. Dense ones have enough work within, and would fill the memory.
  constexpr std::size_t kDense = 1 << 18;
  bool by_blocks = false;
  for (std::size_t first = 0, some = 0; first < count; first += some) {
    some = by_blocks ? std::min(2 * threads, count - first) : 1;
    const Execution inner{some > 1 ? 1 : execution.threads, execution.target};
    made->resize(std::max(made->size(), some));
    parallel_for(some, execution, [&](std::size_t n) {
      const Window block =
          blocks.part((first + n) % blocks.width, (first + n) / blocks.width, 1, 1);
      // Out of the shared array, whose elements would share a cache line.
      std::vector<Disc> discs = std::move((*made)[n]);
      discs.clear();
      make({block.i, block.j}, inner, discs);
      (*made)[n] = std::move(discs);
    });
    by_blocks = threads > 1;
    for (const std::vector<Disc>& discs : std::span(*made).first(some)) {
      take(discs);
      by_blocks = by_blocks && discs.size() < kDense;
    }
  }
}

}  // namespace skerry
