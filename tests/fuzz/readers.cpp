// libFuzzer's entry to every reader of users' files. scripts/fuzz builds and runs it. A reader may
// refuse its input with an Error; anything else that goes wrong is a finding.

#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "experiments/io/csv.hpp"
#include "experiments/io/png_reader.hpp"
#include "experiments/io/point_reader.hpp"
#include "experiments/reports/comparison.hpp"
#include "experiments/studies/study.hpp"

namespace {

template <class Read>
void attempt(Read read) {
  try {
    read();
  } catch (const skerry::Error&) {
    return;
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skerry;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  for (const char* name : {"points", "points.rps"}) {
    attempt([&] {
      for (const std::vector<Point>& set : io::parse_points(bytes, name)) {
        for (const Point p : set) {
          if (!std::isfinite(p.x) || !std::isfinite(p.y)) std::abort();
        }
      }
    });
  }
  attempt([&] { io::parse_png(bytes, "picture"); });
  attempt([&] { io::to_csv(io::parse_csv(bytes, "table")); });
  attempt([&] {
    const reports::Samples samples =
        reports::parse_samples(bytes, "samples", reports::Metric::automatic);
    reports::compare(samples, samples, {});
  });
  // Such a study would open whatever path the fuzzer made up.
  const bool may_name_a_file =
      bytes.find("file") != std::string_view::npos || bytes.find('\\') != std::string_view::npos;
  if (bytes.starts_with("[[run]]") && !may_name_a_file)
    attempt([&] { studies::parse_study(bytes, "study.toml"); });
  return 0;
}
