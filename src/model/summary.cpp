#include "commeval/model/summary.hpp"

#include <cmath>

namespace commeval {

MatchTotals& MatchTotals::operator+=(const MatchTotals& other) {
  communities += other.communities;
  matched += other.matched;
  exact += other.exact;
  overestimates += other.overestimates;
  underestimates += other.underestimates;
  precision += other.precision;
  recall += other.recall;
  f1 += other.f1;
  return *this;
}

BestPairs& BestPairs::operator+=(const BestPairs& other) {
  communities += other.communities;
  f1 += other.f1;
  root_precision_recall += other.root_precision_recall;
  return *this;
}

Entropies& Entropies::operator+=(const Entropies& other) {
  communities += other.communities;
  own += other.own;
  conditional += other.conditional;
  normalised += other.normalised;
  return *this;
}

Profiles& Profiles::operator+=(const Profiles& other) {
  conductance += other.conductance;
  density += other.density;
  return *this;
}

Spread& Spread::operator+=(double value) {
  if (std::isnan(value)) return *this;
  Spread one{.count = 1, .sum = {}, .lowest = value, .highest = value};
  one.sum += value;
  return *this += one;
}

Spread& Spread::operator+=(const Spread& other) {
  count += other.count;
  sum += other.sum;
  lowest = std::min(lowest, other.lowest);
  highest = std::max(highest, other.highest);
  return *this;
}

void SizeCounter::add(std::span<const SizeCount> counts) {
  for (const SizeCount& entry : counts) add(entry.size, entry.count);
}

SizeCounts SizeCounter::counts() const {
  SizeCounts result;
  for (size_t size = 1; size < small_.size(); ++size) {
    if (small_[size] != 0) result.push_back({size, small_[size]});
  }
  SizeCounts large = large_;
  std::ranges::sort(large, {}, &SizeCount::size);
  for (const SizeCount& entry : large) {
    if (result.empty() || result.back().size != entry.size) result.push_back({entry.size, 0});
    result.back().count += entry.count;
  }
  return result;
}

u128 pairs_inside(const SizeCounts& sizes) {
  u128 pairs = 0;
  for (const SizeCount& entry : sizes) pairs += u128{pairs_among(entry.size)} * entry.count;
  return pairs;
}

}  // namespace commeval
