#include "study/grid.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace commeval::study {

Grid::Grid(std::vector<std::string> names) : names_(std::move(names)), axes_(names_.size()) {}

void Grid::expect(const Bindings& values) {
  for (size_t axis = 0; axis < names_.size(); ++axis) {
    if (const auto value = values.find(names_[axis]); value != values.end()) axes_[axis].insert(value->second);
  }
}

void Grid::add(const Bindings& values) {
  expect(values);
  std::vector<std::string> point;
  point.reserve(names_.size());
  for (const std::string& name : names_) point.push_back(values.at(name));
  filled_.insert(std::move(point));
}

std::string Grid::holes() const {
  constexpr size_t kNamed = 5;
  double points = 1;
  std::vector<std::vector<std::string>> axes;
  for (const std::set<std::string>& values : axes_) {
    std::ranges::sort(axes.emplace_back(values.begin(), values.end()), comes_before);
    points *= static_cast<double>(values.size());
  }
  const double missing = points - static_cast<double>(filled_.size());
  if (filled_.empty() || missing == 0) return "";

  // The walk ends after the first few holes, so a sparse grid of any size is cheap.
  std::string text = fmt::format("no file for {:.0f} of the {:.0f} combinations:", missing, points);
  std::vector<std::string> point(axes.size());
  for (size_t number = 0, named = 0; named < kNamed && static_cast<double>(named) < missing; ++number) {
    for (size_t axis = axes.size(), rest = number; axis-- > 0; rest /= axes[axis].size()) {
      point[axis] = axes[axis][rest % axes[axis].size()];
    }
    if (filled_.contains(point)) continue;
    if (named++ > 0) text += ';';
    for (size_t axis = 0; axis < axes.size(); ++axis) text += fmt::format(" {}={}", names_[axis], point[axis]);
  }
  return missing > kNamed ? text + "; ..." : text;
}

}  // namespace commeval::study
