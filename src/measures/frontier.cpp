#include "commeval/measures/frontier.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace commeval::measures {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Point {
  double x;
  double y;
  size_t index;
};

/// The points without NaN, less most dominated ones: x is cut into strips, and a point that is lower than one in a
/// strip to its right is left out. That spares the sort nearly all of its work.
std::vector<Point> contenders(std::span<const double> x, std::span<const double> y) {
  const auto is_defined = [&](size_t i) { return !std::isnan(x[i]) && !std::isnan(y[i]); };
  double left = kInfinity;
  double right = -kInfinity;
  for (size_t i = 0; i < x.size(); ++i) {
    if (!is_defined(i)) continue;
    left = std::min(left, x[i]);
    right = std::max(right, x[i]);
  }
  const size_t strips = std::min<size_t>(x.size(), 4096);
  const double scale = static_cast<double>(strips) / (right - left);
  const bool spread = std::isnormal(scale);
  const auto strip = [&](size_t i) { return spread ? static_cast<size_t>((x[i] - left) * scale) : 0; };

  std::vector<double> highest_from(strips + 2, -kInfinity);
  for (size_t i = 0; i < x.size(); ++i) {
    if (is_defined(i)) highest_from[strip(i)] = std::max(highest_from[strip(i)], y[i]);
  }
  for (size_t s = strips; s-- > 0;) highest_from[s] = std::max(highest_from[s], highest_from[s + 1]);
  std::vector<Point> points;
  for (size_t i = 0; i < x.size(); ++i) {
    if (is_defined(i) && y[i] >= highest_from[strip(i) + 1]) points.push_back({x[i], y[i], i});
  }
  return points;
}

bool same_place(const Point& a, const Point& b) { return a.x == b.x && a.y == b.y; }

/// By falling x, and so by rising y.
std::vector<Point> frontier_points(std::span<const double> x, std::span<const double> y) {
  std::vector<Point> points = contenders(x, y);
  std::ranges::sort(
      points, [](const Point& a, const Point& b) { return std::tie(b.x, b.y, a.index) < std::tie(a.x, a.y, b.index); });
  std::vector<Point> frontier;
  for (const Point& point : points) {
    if (frontier.empty() || point.y > frontier.back().y || same_place(point, frontier.back()))
      frontier.push_back(point);
  }
  return frontier;
}

/// The sign of a sum of products, without rounding: Shewchuk's expansion arithmetic, in which a number is a sum of
/// doubles that do not overlap, so that the largest decides.
int exact_sign(const std::array<std::array<double, 2>, 6>& products) {
  std::array<double, 12> parts{};
  size_t count = 0;
  const auto add = [&](double term) {
    for (size_t i = 0; i < count; ++i) {
      const double sum = term + parts[i];
      const double absorbed = sum - term;
      parts[i] = (term - (sum - absorbed)) + (parts[i] - absorbed);
      term = sum;
    }
    parts[count++] = term;
  };
  for (const auto& [a, b] : products) {
    add(std::fma(a, b, -(a * b)));
    add(a * b);
  }
  const auto largest = std::find_if(parts.rbegin(), parts.rend(), [](double part) { return part != 0; });
  return largest == parts.rend() ? 0 : *largest > 0 ? 1 : -1;
}

/// 1 if the way from a over b to c turns left, -1 if it turns right, 0 if it is straight.
int turn(const Point& a, const Point& b, const Point& c) {
  const double ahead = (b.x - a.x) * (c.y - a.y);
  const double aside = (b.y - a.y) * (c.x - a.x);
  constexpr double kRoundingBound = 4 * std::numeric_limits<double>::epsilon();
  if (std::abs(ahead - aside) > kRoundingBound * (std::abs(ahead) + std::abs(aside))) return ahead > aside ? 1 : -1;
  return exact_sign({{{a.x, b.y}, {-a.x, c.y}, {b.x, c.y}, {-b.x, a.y}, {c.x, a.y}, {-c.x, b.y}}});
}

/// The places in `frontier` of its convex hull's corners, each the first of its equals.
std::vector<size_t> hull_corners(const std::vector<Point>& frontier) {
  std::vector<size_t> corners;
  for (size_t i = 0; i < frontier.size(); ++i) {
    if (i > 0 && same_place(frontier[i], frontier[i - 1])) continue;
    while (corners.size() > 1 && turn(frontier[corners.end()[-2]], frontier[corners.back()], frontier[i]) <= 0) {
      corners.pop_back();
    }
    corners.push_back(i);
  }
  return corners;
}

/// The alpha at which two points tie, of which the first has more x and less y.
double tie_alpha(const Point& a, const Point& b) { return (b.y - a.y) / ((b.y - a.y) + (a.x - b.x)); }

}  // namespace

std::vector<size_t> pareto_frontier(std::span<const double> x, std::span<const double> y) {
  std::vector<size_t> indices;
  for (const Point& point : frontier_points(x, y)) indices.push_back(point.index);
  return indices;
}

std::vector<AlphaInterval> alpha_intervals(std::span<const double> modularity, std::span<const double> mdensity) {
  std::vector<AlphaInterval> intervals(modularity.size());
  const std::vector<Point> frontier = frontier_points(modularity, mdensity);
  if (frontier.empty()) return intervals;

  // At either end one measure alone counts, so a dominated point can tie there.
  for (size_t i = 0; i < intervals.size(); ++i) {
    if (modularity[i] == frontier.front().x && !std::isnan(mdensity[i])) intervals[i] = {1, 1};
    if (mdensity[i] == frontier.back().y && !std::isnan(modularity[i])) intervals[i] = {0, 0};
  }

  // As alpha falls from 1, the lead passes along the hull from corner to corner.
  const std::vector<size_t> corners = hull_corners(frontier);
  double upper = 1;
  for (size_t k = 0; k < corners.size(); ++k) {
    const Point& corner = frontier[corners[k]];
    const size_t next = k + 1 < corners.size() ? corners[k + 1] : frontier.size();
    const double lower = next < frontier.size() ? std::min(upper, tie_alpha(corner, frontier[next])) : 0;
    for (size_t i = corners[k]; i < next; ++i) {
      if (same_place(frontier[i], corner)) {
        intervals[frontier[i].index] = {lower, upper};
      } else if (turn(corner, frontier[i], frontier[next]) == 0) {
        intervals[frontier[i].index] = {lower, lower};
      }
    }
    upper = lower;
  }
  return intervals;
}

}  // namespace commeval::measures
