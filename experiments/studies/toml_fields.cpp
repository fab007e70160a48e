#include "experiments/studies/toml_fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "experiments/io/text.hpp"
#include "skerry/error.hpp"

namespace skerry::studies {
namespace {

constexpr double kLongestRange = 1e6;

/// Rounding hides the last bits, where steps gather error and libraries differ in pow().
std::string rounded_text(double value, int digits) {
  return io::number_text(io::parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value));
}

std::vector<std::string> range_values(const Fields& range) {
  range.allow({"from", "to", "step", "count", "log"});
  const auto end = [&](const char* key) {
    static_cast<void>(range.required(key));
    return range.number(key).value_or(0);
  };
  const double from = end("from");
  const double to = end("to");
  const bool log = range.flag("log");
  const std::optional<double> given_count = range.number("count");
  if (given_count && range.find("step") != nullptr)
    fail_at(range.near("step"), "give step or count, not both");
  if (log && !(given_count && from > 0 && to > 0))
    fail_at(range.self(), "a log range needs a count, and ends above 0");

  const double step = range.number("step").value_or(1);
  const double count = given_count.value_or(std::floor((to - from) / step + 1e-9) + 1);
  if (!(count >= 1 && count <= kLongestRange) || count != std::floor(count)) {
    fail_at(range.self(),
            fmt::format("a range must have 1 to {} values, not {}", kLongestRange, count));
  }
  std::vector<std::string> values;
  for (int n = 0; n < count; ++n) {
    const double share = count > 1 ? n / (count - 1) : 0;
    const double linear = given_count ? from + (to - from) * share : from + n * step;
    // A step that lands on 0 leaves a residue, which no number of significant digits would hide.
    const bool is_zero = std::abs(linear) < 1e-12 * std::abs(from);
    values.push_back(log ? rounded_text(from * std::pow(to / from, share), 6)
                         : rounded_text(is_zero ? 0 : linear, 12));
  }
  return values;
}

}  // namespace

void fail_at(const toml::node& node, std::string_view message) {
  const toml::source_region& source = node.source();
  throw Error(
      fmt::format("{}:{}: {}", source.path ? *source.path : "", source.begin.line, message));
}

std::string scalar_text(const toml::node& node, std::string_view name) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  fail_at(node, fmt::format("{} must be a number, a string, true or false", name));
}

std::vector<std::string> axis_values(const toml::node& node, std::string_view name) {
  if (node.is_table()) return range_values(Fields(node, "a range"));
  const toml::array* list = node.as_array();
  if (list == nullptr) return {scalar_text(node, name)};
  if (list->empty()) fail_at(node, fmt::format("{} has no values", name));
  std::vector<std::string> values;
  for (const toml::node& element : *list) {
    const std::vector<std::string> more = axis_values(element, name);
    // A box is itself a list of numbers.
    const bool is_box = name == "box" && element.is_number() && !values.empty();
    if (is_box) {
      values.back() += ',' + more[0];
    } else {
      values.insert(values.end(), more.begin(), more.end());
    }
  }
  return values;
}

Fields::Fields(const toml::node& node, std::string_view what)
    : table_(node.as_table()), what_(what) {
  if (table_ == nullptr) fail_at(node, fmt::format("{} must be a table", what));
}

void Fields::allow(const std::vector<std::string>& known) const {
  for (const std::string& key : keys()) {
    if (std::ranges::find(known, key) != known.end()) continue;
    fail_at(near(key), fmt::format("{} ({} takes {})", io::unknown_name("key", key, known), what_,
                                   fmt::join(known, ", ")));
  }
}

const toml::node& Fields::near(std::string_view key) const {
  const toml::node* node = find(key);
  return node != nullptr ? *node : self();
}

const toml::node& Fields::required(std::string_view key) const {
  if (find(key) == nullptr) fail_at(self(), fmt::format("{} needs `{}`", what_, key));
  return near(key);
}

std::vector<std::string> Fields::keys() const {
  std::vector<std::string> names;
  for (const auto& [key, value] : *table_) names.emplace_back(key.str());
  std::ranges::sort(names, [&](const std::string& a, const std::string& b) {
    return near(a).source().begin < near(b).source().begin;
  });
  return names;
}

std::optional<std::string> Fields::text(std::string_view key) const {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_string()) fail_at(*node, fmt::format("{} must be a string in quotes", key));
  return std::string(io::trimmed(node->as_string()->get()));
}

std::string Fields::required_text(std::string_view key) const {
  static_cast<void>(required(key));
  return text(key).value_or("");
}

std::optional<double> Fields::number(std::string_view key) const {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  const std::optional<double> value = node->is_number() ? node->value<double>() : std::nullopt;
  if (!value || !std::isfinite(*value))
    fail_at(*node, fmt::format("{} must be a finite number", key));
  return value;
}

bool Fields::flag(std::string_view key) const {
  const toml::node* node = find(key);
  if (node != nullptr && !node->is_boolean())
    fail_at(*node, fmt::format("{} must be true or false", key));
  return node != nullptr && node->as_boolean()->get();
}

std::vector<const toml::node*> Fields::list(std::string_view key) const {
  const toml::node* node = find(key);
  if (node == nullptr) return {};
  if (!node->is_array()) return {node};
  std::vector<const toml::node*> elements;
  for (const toml::node& element : *node->as_array()) elements.push_back(&element);
  return elements;
}

std::size_t choose_name(const toml::node& node, std::string_view what,
                        std::span<const std::string> known) {
  const std::string name = scalar_text(node, what);
  const auto found = std::ranges::find(known, name);
  if (found == known.end()) fail_at(node, io::unknown_name(what, name, known));
  return static_cast<std::size_t>(found - known.begin());
}

}  // namespace skerry::studies
