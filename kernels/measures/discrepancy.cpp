// Warnock's sum over pairs in n log n. With a = 1 - x and b = 1 - y, and the points by falling a,
// each pair gives the later point's a times the lesser b. A merge sort by b finds, for every point,
// the sum of that lesser b over all earlier points.
//
// Coordinates are rounded to whole numbers, with as many bits as let those sums stay exact: 52 for
// a thousand points and 39 for ten million. The result is the exact discrepancy of the rounded
// points.

#include "reference/discrepancy.hpp"

#include <algorithm>
#include <bit>

#include "kernels/core/bulk_vector.hpp"
#include "kernels/core/counting_sort.hpp"
#include "kernels/core/dispatch.hpp"
#include "kernels/measures/checks.hpp"
#include "kernels/measures/discrepancy_item.hpp"
#include "skerry/measures.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/measures/discrepancy.cpp"
#include <hwy/foreach_target.h>

#include "kernels/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// Does the first levels of the merge sort at once, by comparing all pairs of up to kFirstRun
/// items.
void sort_first_run(const DiscrepancyItem* in, std::size_t count, DiscrepancyItem* out) {
  // The number in the low bits makes the keys distinct.
  Padded<std::int64_t, kFirstRun> keys{};
  Padded<std::int64_t, kFirstRun> ranks;
  Padded<std::int64_t, kFirstRun> sums;
  for (std::size_t n = 0; n < count; ++n)
    keys[n] = in[n].b << kFirstRunBits | static_cast<std::int64_t>(n);
  for (std::size_t first = 0; first < count; first += hn::Lanes(i64)) {
    const auto key = hn::Load(i64, &keys[first]);
    const auto b = hn::ShiftRight<kFirstRunBits>(key);
    const auto number = hn::And(key, hn::Set(i64, kFirstRun - 1));
    auto rank = hn::Zero(i64);
    auto sum = hn::Zero(i64);
    for (std::size_t n = 0; n < count; ++n) {
      rank = hn::Sub(rank, hn::VecFromMask(i64, hn::Gt(key, hn::Set(i64, keys[n]))));
    }
    for (std::size_t n = 0; n < std::min(count, first + hn::Lanes(i64)); ++n) {
      const auto is_later = hn::Gt(number, hn::Set(i64, static_cast<std::int64_t>(n)));
      sum = hn::Add(sum, hn::IfThenElseZero(is_later, hn::Min(b, hn::Set(i64, in[n].b))));
    }
    hn::Store(rank, i64, &ranks[first]);
    hn::Store(sum, i64, &sums[first]);
  }
  for (std::size_t n = 0; n < count; ++n) out[ranks[n]] = {in[n].a, in[n].b, sums[n]};
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(sort_first_run);

using Item = DiscrepancyItem;
using reference::DoubleDouble;

constexpr std::size_t kItemsPerTask = 1 << 14;

/// Into buckets first, which leaves little to compare.
void sort_by_falling_a(std::span<const Item> in, int bits, std::span<Item> out,
                       const Execution& execution) {
  const int bucket_bits = std::min(14, static_cast<int>(std::bit_width(in.size() / 4)));
  const auto bucket = [&](const Item& item) {
    return static_cast<std::size_t>(((std::int64_t{1} << bits) - item.a) >> (bits - bucket_bits));
  };
  std::vector<std::uint32_t> starts;
  counting_sort(
      in.size(), (std::size_t{1} << bucket_bits) + 1, starts, execution,
      [&](std::size_t n) { return bucket(in[n]); },
      [&](std::size_t n, std::size_t at) { out[at] = in[n]; });
  parallel_ranges(starts.size() - 1, 1024, execution, [&](std::size_t begin, std::size_t end) {
    for (std::size_t n = begin; n < end; ++n) {
      std::ranges::sort(out.subspan(starts[n], starts[n + 1] - starts[n]), std::greater(),
                        &Item::a);
    }
  });
}

/// Merges two runs by b. Each later item gains the lesser b of every earlier one. It has no branch
/// on the data, which no predictor could learn.
void merge_runs(const Item* earlier, const Item* middle, const Item* end, Item* out) {
  const Item* later = middle;
  std::int64_t passed = 0;
  while (earlier < middle && later < end) {
    const auto is_later = static_cast<std::int64_t>(later->b < earlier->b);
    Item item = earlier[(later - earlier) & -is_later];
    item.sum += (passed + item.b * (middle - earlier)) & -is_later;
    passed += item.b & (is_later - 1);
    *out++ = item;
    later += is_later;
    earlier += 1 - is_later;
  }
  out = std::copy(earlier, middle, out);
  for (; later < end; ++later) *out++ = {later->a, later->b, later->sum + passed};
}

}  // namespace

double l2_star(std::span<const Point> points, const Box& box, const Execution& execution) {
  require_measurable(points, box, execution);
  if (points.empty()) return kUndefined;
  if (execution.target.is_reference()) return reference::l2_star(points, box);

  const std::size_t count = points.size();
  const int bits = std::min(52, 63 - static_cast<int>(std::bit_width(count)));
  const auto scale = static_cast<double>(std::int64_t{1} << bits);
  BulkVector<Item> items(count);
  BulkVector<Item> spare(count);
  const auto rounded = [&](double share) {
    return (static_cast<std::int64_t>(share * 2 * scale) + 1) / 2;
  };
  parallel_ranges(count, kItemsPerTask, execution, [&](std::size_t begin, std::size_t end) {
    for (std::size_t n = begin; n < end; ++n) {
      const Point far = reference::from_far_corner(points[n], box);
      items[n] = {rounded(far.x), rounded(far.y), 0};
    }
  });
  sort_by_falling_a(items, bits, spare, execution);
  parallel_ranges(count, kItemsPerTask, execution, [&](std::size_t begin, std::size_t end) {
    for (std::size_t n = begin; n < end; n += kFirstRun) {
      SKERRY_KERNEL(execution.target, sort_first_run)
      (&spare[n], std::min(kFirstRun, end - n), &items[n]);
    }
  });
  for (std::size_t run = kFirstRun; run < count; run *= 2, items.swap(spare)) {
    parallel_ranges(count, std::max(2 * run, kItemsPerTask), execution,
                    [&](std::size_t begin, std::size_t end) {
                      for (std::size_t n = begin; n < end; n += 2 * run) {
                        merge_runs(&items[n], items.data() + std::min(end, n + run),
                                   items.data() + std::min(end, n + 2 * run), &spare[n]);
                      }
                    });
  }

  // In fixed parts, so that the last bits do not depend on the threads.
  std::vector<std::pair<DoubleDouble, DoubleDouble>> parts(divide_up(count, kItemsPerTask));
  parallel_for(parts.size(), execution, [&](std::size_t part) {
    auto [terms, pairs] = parts[part];
    for (const Item& item : std::span(items).subspan(
             part * kItemsPerTask, std::min(kItemsPerTask, count - part * kItemsPerTask))) {
      const Point far{static_cast<double>(item.a) / scale, static_cast<double>(item.b) / scale};
      const DoubleDouble sum = DoubleDouble::sum_of(static_cast<double>(item.sum & ~0xFFFF),
                                                    static_cast<double>(item.sum & 0xFFFF));
      terms = terms + reference::warnock_term(far);
      pairs = pairs +
              DoubleDouble{far.x} *
                  (DoubleDouble{sum.high * 2 / scale, sum.low * 2 / scale} + DoubleDouble{far.y});
    }
    parts[part] = {terms, pairs};
  });
  DoubleDouble terms;
  DoubleDouble pairs;
  for (const auto& part : parts) {
    terms = terms + part.first;
    pairs = pairs + part.second;
  }
  return reference::warnock_total(terms, pairs, static_cast<double>(count));
}

}  // namespace skerry
#endif
