#pragma once

// Every use of the hash, so that no two draw the same numbers. A new use takes a salt of its own
// here, below kFirstUserSalt. Changing a salt changes every world made from a seed.

#include <cstdint>

namespace skerry::reference::salts {

/// Added to the salt of a point's x, to give that of its y and of its priority.
inline constexpr std::uint32_t kY = 1;
inline constexpr std::uint32_t kPriority = 2;
inline constexpr std::uint32_t kPerCandidate = 3;
/// Added to the salt of a bump's position, to give that of its height.
inline constexpr std::uint32_t kHeight = 1;

// Keyed by a cell.

constexpr std::uint32_t site(int layer) { return (static_cast<std::uint32_t>(layer) << 16) + 2; }
constexpr std::uint32_t candidate(int k) {
  return 4 + kPerCandidate * static_cast<std::uint32_t>(k);
}

constexpr std::uint32_t bump(int octave, int sample) {
  return (static_cast<std::uint32_t>(octave) << 16) + 0x8000 +
         2 * static_cast<std::uint32_t>(sample);
}

/// For the value and Perlin noise that studies compare with.
constexpr std::uint32_t lattice_corner(int octave) {
  return (static_cast<std::uint32_t>(octave) << 16) + 0x4000;
}

/// How many candidates a cell of Matérn's process has.
inline constexpr std::uint32_t kCandidateCount = 0x1000;

/// The key of the darts that fall on a cell of the maximal set at one level.
constexpr std::uint32_t shower(int level) {
  return (static_cast<std::uint32_t>(level) << 16) + 0x1001;
}

/// The place of a candidate of variable radius. Its other draws follow.
constexpr std::uint32_t disc(int level, std::uint32_t k) {
  return (static_cast<std::uint32_t>(level) << 16) + 0x2000 + 4 * k;
}
inline constexpr std::uint32_t kThinning = 1;
inline constexpr std::uint32_t kOwnValue = 3;

/// Keyed by a root.
inline constexpr std::uint32_t kRegionKind = 0x1002;

// Keyed by a shower and one of its squares.

inline constexpr std::uint32_t kDartCount = 0;
/// The place of a dart; its priority has the next salt.
constexpr std::uint32_t dart(std::uint32_t k) { return 1 + 2 * k; }

// Keyed by a label, and 0.

/// A region's colour in a picture.
inline constexpr std::uint32_t kColour = 0x4000'0000;

// Keyed by a counter and one of the rows below.

inline constexpr std::uint32_t kSequence = 0;

inline constexpr std::int64_t kRandomRow = 0;
inline constexpr std::int64_t kHaltonRow = 1;
inline constexpr std::int64_t kSobolRow = 2;
inline constexpr std::int64_t kBridsonRow = 3;
inline constexpr std::int64_t kOwenRow = 4;

}  // namespace skerry::reference::salts
