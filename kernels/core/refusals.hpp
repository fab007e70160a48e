#pragma once

// The kinds of Error that the C interface has a status for.

#include "skerry/error.hpp"

namespace skerry {

/// The points of a box do not fit the caller's buffer.
class NoRoom : public Error {
 public:
  using Error::Error;
};

/// The job is known to need more memory than there is.
class NoMemory : public Error {
 public:
  using Error::Error;
};

}  // namespace skerry
