#pragma once

// Poisson disk points by hashed priority. Every cell of side r / sqrt(2) holds candidates with
// hashed places and priorities. In a round, each undecided candidate that no undecided one within r
// outranks joins the set, and then all within r of a joiner drop out.

#include <cstdint>
#include <vector>

#include "reference/disk_grid.hpp"
#include "skerry/geometry.hpp"
#include "skerry/points.hpp"

namespace skerry::reference {

struct PriorityRules {
  Seed seed;
  int rounds;
  int candidates;
  /// A cell has only the first few of its candidates: a Poisson number, 1 on average.
  bool poisson = false;
  DiskGrid grid{};
};

struct Candidate {
  Cell cell;
  int k;
  Point offset;
  std::uint32_t priority;
};

Candidate candidate(Seed seed, Cell cell, int k, const DiskGrid& grid = {});

bool conflict(const Candidate& a, const Candidate& b, const DiskGrid& grid = {});

bool outranks(const Candidate& a, const Candidate& b, const DiskGrid& grid = {});

/// The points of `cells` that lie in `box`, by row, column and candidate.
std::vector<Point> priority(const PriorityRules& rules, double side, const Box& box,
                            const Window& cells);

/// The cells all round a window that are enough to decide it.
int priority_halo(int rounds, const DiskGrid& grid = {});

/// priority() as if the plane ended `halo` cells out, for studies of how many are really needed.
std::vector<Point> priority_with_halo(const PriorityRules& rules, double side, const Box& box,
                                      const Window& cells, int halo);

}  // namespace skerry::reference
