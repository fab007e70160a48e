#pragma once

// Sets whose points differ in radius are made, and ordered, in square blocks that are fixed to the
// plane. That bounds their memory, and gives any two points one order in every box.

#include <vector>

#include "kernels/points/method.hpp"

namespace skerry {

/// make(block, execution, discs) adds to `discs`, which starts empty. `take` gets each block's, by
/// row and then column, on the caller's thread. Either may run the caller's code.
void for_each_block(const Window& blocks, const Execution& execution,
                    FunctionRef<void(Cell, const Execution&, std::vector<Disc>&)> make,
                    TakeDiscs take);

}  // namespace skerry
