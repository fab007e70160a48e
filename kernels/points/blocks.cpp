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
  // Threads share the blocks if there are enough, and otherwise the work within each.
  const bool by_blocks = threads > 1 && count >= threads;
  const Execution inner{by_blocks ? 1 : execution.threads, execution.target};
  const std::size_t wave = by_blocks ? 2 * threads : 1;

  Lease<std::vector<std::vector<Disc>>> made;
  made->resize(std::max(made->size(), wave));
  for (std::size_t first = 0; first < count; first += wave) {
    const std::size_t some = std::min(wave, count - first);
    parallel_for(some, execution, [&](std::size_t n) {
      const Window block =
          blocks.part((first + n) % blocks.width, (first + n) / blocks.width, 1, 1);
      // Out of the shared array, whose elements would share a cache line.
      std::vector<Disc> discs = std::move((*made)[n]);
      discs.clear();
      make({block.i, block.j}, inner, discs);
      (*made)[n] = std::move(discs);
    });
    for (std::size_t n = 0; n < some; ++n) take((*made)[n]);
  }
}

}  // namespace skerry
