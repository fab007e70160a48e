#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>

#include "experiments/measures/point_family.hpp"
#include "experiments/reports/panels.hpp"
#include "experiments/studies/figures.hpp"

namespace skerry::studies {
namespace {

using harness::Trial;

constexpr int kPanel = 320;
constexpr std::size_t kColumns = 4;
constexpr std::size_t kSpectrumSeeds = 8;

constexpr int kPlain = 0x9DB8CC;
constexpr int kClose = 0xE69F00;
constexpr int kAcrossSeam = 0xD00000;

/// The panels of one case.
class Row {
 public:
  Row(const Study& study, const Case& shown, const Execution& execution)
      : study_(study),
        case_(shown),
        trial_(study.trial(shown, shown.seeds[0], execution)),
        box_(trial_.settings.box()) {
    if (trial_.generator == harness::kFileGenerator) {
      const double radius = harness::trial_radius(trial_).value_or(0);
      points_ = harness::trial_points(trial_);
      for (const Point point : points_) discs_.push_back({point, radius, discs_.size()});
    } else {
      discs_ = sampler_.emplace(harness::trial_sampler(trial_)).discs(box_, execution);
      std::ranges::transform(discs_, std::back_inserter(points_), &Disc::centre);
    }
    view_ = reports::drawn_part(box_, points_.size());
  }

  std::string whole(const std::vector<std::string>& caption_keys) {
    const std::string caption =
        fmt::format("{}: {} points", case_.title(caption_keys), points_.size());
    return discs(caption, discs_, std::vector<std::size_t>(points_.size()), "");
  }

  std::string chunks() {
    if (!sampler_) return "";
    const Sampler& sampler = *sampler_;
    const int cuts = harness::trial_cuts(trial_);
    std::vector<Disc> points;
    std::vector<std::size_t> chunk_of;
    std::string edges;
    const std::vector<Box> boxes = cut_into_chunks(box_, cuts);
    for (std::size_t n = 0; n < boxes.size(); ++n) {
      const Box& chunk = boxes[n];
      std::ranges::copy(sampler.discs(chunk, trial_.execution), std::back_inserter(points));
      chunk_of.resize(points.size(), n);
      edges += fmt::format("{0} {1}\n{2} {1}\n{2} {3}\n\n", chunk.x0, chunk.y1, chunk.x1, chunk.y0);
    }
    const Seams seams = seam_test(sampler, box_, cuts, trial_.execution);
    return discs(fmt::format("{0} x {0} chunks: {1} seam pairs{2}", cuts, seams.close_pairs,
                             seams.seamless ? ", same set" : ""),
                 points, chunk_of, edges);
  }

  std::string order() {
    const bool by_round = sampler_ && std::ranges::count(sampler_->method().options, "rounds") > 0;
    const std::vector<double> shades =
        by_round ? joining_rounds(sampler_->params()) : std::vector<double>();
    std::string rows;
    for (std::size_t n = 0; n < points_.size(); ++n) {
      if (view_.contains(points_[n])) {
        rows += fmt::format("{} {} {}\n", points_[n].x, points_[n].y,
                            by_round ? shades[n] : static_cast<double>(n));
      }
    }
    const double last = by_round ? std::max(2.0, shades.empty() ? 0 : std::ranges::max(shades))
                                 : std::max(1.0, static_cast<double>(points_.size()));
    return frame(by_round ? "order: the round that it joins in" : "order: first dark, last light") +
           fmt::format(
               "set palette defined (0 '#30124e', 1 '#2a788e', 2 '#5ec962', 3 '#f5d720')\nset "
               "cbrange [0:{}]\n"
               "$rows << END\n{}NaN NaN 0\nEND\nplot $rows using ($1 - x0):($2 - y0):3 with points "
               "pointtype 7 pointsize 1 palette\n",
               last, rows);
  }

  std::string mean_spectrum() {
    // By the nominal count, so that methods of one density share a scale.
    const double count =
        sampler_ ? sampler_->density() * box_.area() : static_cast<double>(points_.size());
    const auto reach = static_cast<int>(std::clamp(3 * std::sqrt(count), 8.0, 96.0));
    const std::size_t seeds = std::min(kSpectrumSeeds, case_.seeds.size());
    Spectrum mean{reach};
    mean.power.resize(mean.side() * mean.side());
    for (std::size_t n = 0; n < seeds; ++n) {
      Trial trial = study_.trial(case_, case_.seeds[n], trial_.execution);
      const Spectrum one = spectrum(n == 0 ? points_ : trial.shared(harness::trial_points), reach,
                                    box_, trial.measuring());
      for (std::size_t k = 0; k < one.power.size(); ++k)
        mean.power[k] += one.power[k] / static_cast<double>(seeds);
    }
    return reports::spectrum_panel(mean, seeds);
  }

 private:
  /// x0 and y0 are the view's corner.
  [[nodiscard]] std::string frame(std::string_view text) const {
    return reports::frame_panel(text, view_) +
           fmt::format("x0 = {:.17e}\ny0 = {:.17e}\n", view_.x0, view_.y0);
  }

  /// Discs of diameter r, which overlap exactly where a pair is close.
  [[nodiscard]] std::string discs(std::string_view text, const std::vector<Disc>& points,
                                  const std::vector<std::size_t>& chunk_of,
                                  const std::string& edges) const {
    std::vector<std::size_t> seen;
    for (std::size_t n = 0; n < points.size() && seen.size() < 2 * reports::kMostDrawn; ++n) {
      if (view_.contains(points[n].centre)) seen.push_back(n);
    }
    std::string rows;
    for (const std::size_t a : seen) {
      const Point own = points[a].centre;
      int colour = kPlain;
      for (const std::size_t b : seen) {
        if (a == b || std::hypot(own.x - points[b].centre.x, own.y - points[b].centre.y) >=
                          (points[a].radius + points[b].radius) / 2 * kCloseShare)
          continue;
        if (colour != kAcrossSeam) colour = chunk_of[a] == chunk_of[b] ? kClose : kAcrossSeam;
      }
      rows += fmt::format("{} {} {} {}\n", own.x, own.y, points[a].radius / 2, colour);
    }
    return frame(text) + fmt::format(
                             "$rows << END\n{}NaN NaN 0 0\nEND\n$edges << END\n{}NaN NaN\nEND\n"
                             "plot $rows using ($1 - x0):($2 - y0):3:4 with circles linecolor rgb "
                             "variable fill transparent solid 0.6 noborder, "
                             "$rows using ($1 - x0):($2 - y0) with points pointtype 7 pointsize "
                             "0.25 linecolor rgb 'black', "
                             "$edges using ($1 - x0):($2 - y0) with lines linecolor rgb 'black' "
                             "linewidth 1 dashtype 2\n",
                             rows, edges);
  }

  /// From 0. A point's round is the fewest rounds that give it.
  std::vector<double> joining_rounds(SamplerParams params) const {
    std::vector<double> rounds(points_.size());
    for (params.rounds = 1; params.rounds <= kMaxRounds; ++params.rounds) {
      const std::vector<Point> joined =
          Sampler(trial_.generator, params).points(box_, trial_.execution);
      if (joined.size() >= points_.size()) break;
      // Both lists are in the same order.
      auto next = joined.begin();
      for (std::size_t n = 0; n < points_.size(); ++n) {
        if (next != joined.end() && *next == points_[n]) {
          ++next;
        } else {
          ++rounds[n];
        }
      }
    }
    return rounds;
  }

  const Study& study_;
  const Case& case_;
  Trial trial_;
  Box box_;
  /// None for a file.
  std::optional<Sampler> sampler_;
  /// The first seed's set, with and without its radii.
  std::vector<Disc> discs_;
  std::vector<Point> points_;
  Box view_;
};

}  // namespace

Drawing draw_sheet(const Study& study, const SheetSection& section, const Execution& execution) {
  reports::PanelGrid grid(kColumns * section.cases.size(), kColumns, kPanel);
  for (const std::size_t number : section.cases) {
    Row row(study, study.cases[number], execution);
    for (const std::string& panel :
         {row.whole(section.caption_keys), row.chunks(), row.order(), row.mean_spectrum()})
      grid.add(panel);
  }
  return grid.done();
}

}  // namespace skerry::studies
