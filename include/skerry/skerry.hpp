#pragma once

// The whole C++ API.

#include "skerry/error.hpp"
#include "skerry/execution.hpp"
#include "skerry/fields.hpp"
#include "skerry/geometry.hpp"
#include "skerry/hash.hpp"
#include "skerry/measures.hpp"
#include "skerry/noise.hpp"
#include "skerry/partition.hpp"
#include "skerry/points.hpp"
#include "skerry/seed.hpp"
