#include "generate/communities.hpp"

#include "commeval/core/accumulate.hpp"

namespace commeval::generate {
namespace {

enum class CommunityStream : u8 { kCuts, kLabels, kMembers, kSpills };

constexpr double kBlur = 0.5;
constexpr double kMisplacedShare = 0.08;
constexpr double kSpillPerNode = 0.75;
constexpr double kSpillTail = 1.25;
constexpr double kStrayShare = 0.12;

size_t draw_stray(const Planted& planted, size_t place, Random& random) {
  return planted.draw_near(place, 1 + random.below(3), random);
}

void draw_members(const Planted& planted, Range block, size_t spill, Random random, std::vector<Index>& members) {
  members.clear();
  for (size_t step = 0; step < block.size() + spill; ++step) {
    size_t place = (block.begin + step) % planted.nodes();
    if (step > 1 && random.chance(kStrayShare)) place = draw_stray(planted, place, random);
    members.push_back(planted.node_at(place));
  }
  std::sort(members.begin(), members.end());
  members.erase(std::unique(members.begin(), members.end()), members.end());
}

}  // namespace

Buffer<Index> draw_partition(const Planted& planted, size_t count, Random random) {
  const Blocks blocks = planted.cut(count, kBlur, random.fork(CommunityStream::kCuts));
  const Shuffle label_of(count, random.fork(CommunityStream::kLabels));
  Buffer<Index> by_place(planted.nodes());
  for (size_t block = 0; block < count; ++block) {
    std::fill_n(&by_place[blocks[block].begin], blocks[block].size(), static_cast<Index>(label_of(block)));
  }
  return tabulate(planted.nodes(), [&, members = random.fork(CommunityStream::kMembers)](size_t node) {
    Random own = members.fork(node);
    const size_t place = planted.place_of(node);
    const bool keeps_block_alive = place == 0 || by_place[place - 1] != by_place[place];
    return by_place[!keeps_block_alive && own.chance(kMisplacedShare) ? draw_stray(planted, place, own) : place];
  });
}

Buckets<Index> draw_cover(const Planted& planted, size_t count, Random random) {
  const auto nodes = static_cast<double>(planted.nodes());
  const Blocks blocks = planted.cut(count, kBlur, random.fork(CommunityStream::kCuts));
  const Shuffle block_of(count, random.fork(CommunityStream::kLabels));
  const double spilled = std::max(1.0, kSpillPerNode * nodes - static_cast<double>(count));
  const Buffer<u32> spills =
      heavy_tailed(count, spilled, kSpillTail, nodes / 20, random.fork(CommunityStream::kSpills));
  return sort_into_buckets<Index>(count, count, [&](size_t community, const auto& emit) {
    std::vector<Index> members;
    draw_members(planted, blocks[block_of(community)], spills[community] + 1,
                 random.fork(CommunityStream::kMembers).fork(community), members);
    for (const Index member : members) emit(community, member);
  });
}

}  // namespace commeval::generate
