#include "study/compare/shelf.hpp"

#include <algorithm>

#include "commeval/core/error.hpp"
#include "commeval/core/timings.hpp"
#include "study/files.hpp"
#include "study/lanes.hpp"
#include "study/loading.hpp"

namespace commeval::study {
namespace {

KeyColumn copy_of(const KeyColumn& keys) {
  return {Buffer<u32>::copy_of(keys.low.span()), Buffer<u32>::copy_of(keys.high.span())};
}

/// All that scores depend on.
Memberships copy_of(const Memberships& candidate) {
  Memberships copy;
  copy.origin = candidate.origin;
  copy.vector_length = candidate.vector_length;
  for (const PairBlock& block : candidate.rows) copy.rows.push_back({copy_of(block.first), copy_of(block.second), {}});
  for (const NameBlock& block : candidate.names) copy.names.push_back(block.copy());
  return copy;
}

u64 bytes_of(const Memberships& candidate) {
  u64 bytes = sizeof candidate;
  for (const PairBlock& block : candidate.rows) {
    bytes += sizeof(u32) * (2 * block.size() + block.first.high.size() + block.second.high.size());
  }
  for (const NameBlock& block : candidate.names)
    bytes += 2 * sizeof(u64) * block.keys.size() + block.texts.values.size();
  return bytes;
}

u64 hash_of_nodes(const Pairs& rows) {
  u64 sum = 0;
  for (const PairBlock& block : rows) {
    for (size_t row = 0; row < block.size(); ++row) sum += mix(mix(block.first[row]) + 1);
  }
  return sum;
}

}  // namespace

Shelf::Shelf(const comm::Communicator& group, const Study& study, const Reading& reading, const std::string& with_ids,
             u64 budget, size_t lanes)
    : group_(group), study_(study), reading_(reading), budget_(budget), lanes_(lanes) {
  DatasetFiles files = study.datasets[0];
  files.truth = with_ids;
  if (!files.graph.empty() || !files.truth.empty() || !files.nodes.empty()) {
    Reading as_truth = reading;
    as_truth.truth = reading.candidates;
    as_truth.truth_level = 1;
    nodes_.emplace(load_dataset(group, files, as_truth));
  }
  std::vector<std::vector<std::pair<Item, Held>>> found(study.candidates.size());
  in_lanes(found.size(), lanes_, [&](size_t file, size_t /*lane*/) { found[file] = read_file(file); });
  for (auto& file : found) {
    for (auto& [item, held] : file) {
      had_turn_.push_back(!item.error.empty());
      items_.push_back(std::move(item));
      held_.push_back(std::move(held));
    }
  }
}

std::unique_ptr<input::CommunityFile> Shelf::open(size_t file) const {
  const PhaseTimer timer(Phase::kReadCandidate);
  input::CommunityOptions options = reading_.candidates;
  if (nodes_ && nodes_->graph_origin()) options.known = &nodes_->known_nodes();
  return input::open_communities(group_, study_.candidates[file].path, options);
}

std::vector<std::pair<Item, Shelf::Held>> Shelf::read_file(size_t file) {
  std::unique_ptr<input::CommunityFile> opened;
  const std::optional<std::string> unopened = attempt(group_, [&] { opened = open(file); });
  std::vector<std::pair<Item, Held>> found(unopened ? 1 : opened->size());
  for (size_t index = 0; index < found.size(); ++index) {
    std::pair<Item, Held>& entry = found[index];
    entry.first.file = file;
    entry.first.index = index;
    const auto read = [&] { entry.second = inspect(entry.first, opened->take(index)); };
    if (const std::optional<std::string> error = unopened ? unopened : attempt(group_, read)) {
      entry.first.error = about(study_.candidates[file].path, *error);
    }
  }
  return found;
}

/// Returns the candidate if there is still room for it.
Shelf::Held Shelf::inspect(Item& item, Memberships candidate) {
  item.part = candidate.part;
  item.level = candidate.level;
  item.top_level = candidate.top_level;
  item.fingerprint = candidate.origin.fingerprint;
  if (nodes_ && nodes_->graph_origin()) std::ignore = nodes_->score(candidate, {});  // Refuses one that does not fit.
  if (nodes_) nodes_->name_rows(candidate);
  item.facts = truth_from([&] { return copy_of(candidate); }).facts();
  if (group_.sum(row_count(candidate.rows)) == item.facts.truth_nodes) {
    item.node_set = group_.sum(hash_of_nodes(candidate.rows));
  }
  candidate.community_names = {};
  item.bytes = group_.max(bytes_of(candidate));
  return (bytes_read_ += item.bytes) <= budget_ ? std::make_unique<Memberships>(std::move(candidate)) : nullptr;
}

Memberships Shelf::read_again(const Item& item) const {
  const std::string& path = study_.candidates[item.file].path;
  if (is_stream(path)) throw Error(path, "the candidates do not all fit in memory, and a pipe cannot be read again");
  const std::unique_ptr<input::CommunityFile> file = open(item.file);
  Memberships candidate = item.index < file->size() ? file->take(item.index) : Memberships();
  if (candidate.origin.fingerprint != item.fingerprint) throw Error(path, "the file changed while it was in use");
  if (nodes_) nodes_->name_rows(candidate);
  candidate.community_names = {};
  return candidate;
}

std::vector<size_t> Shelf::next_block() {
  u64 bytes = 0;
  std::vector<size_t> block;
  for (size_t item = 0; item < items_.size(); ++item) {
    if (had_turn_[item]) continue;
    if (bytes += items_[item].bytes; bytes > budget_ && !block.empty()) break;
    block.push_back(item);
    had_turn_[item] = true;
  }
  for (size_t item = 0; item < items_.size(); ++item) {
    if (!std::ranges::binary_search(block, item)) held_[item].reset();
  }
  in_lanes(block.size(), lanes_, [&](size_t place, size_t /*lane*/) {
    Held& held = held_[block[place]];
    if (!held) held = std::make_unique<Memberships>(read_again(items_[block[place]]));
  });
  return block;
}

distribute::Dataset Shelf::as_truth(size_t item) const {
  return truth_from([&] { return held_[item] ? copy_of(*held_[item]) : read_again(items_[item]); });
}

/// Candidates that all fit one graph need not fit each other: they may cover different parts of it.
distribute::Dataset Shelf::truth_from(const std::function<Memberships()>& read) const {
  distribute::DatasetSources sources;
  sources.truth = [&](const KnownNodes* /*graph_nodes*/) { return read(); };
  return {group_, sources, {.allow_mismatch = reading_.fit.allow_mismatch || !study_.datasets[0].graph.empty()}};
}

}  // namespace commeval::study
