#pragma once

#include <atomic>

#include "study/expand.hpp"

namespace commeval::study {

/// One candidate of a comparison, as its first reading found it.
struct Item {
  size_t file = 0;   ///< Its place in Study::candidates.
  size_t index = 0;  ///< Among the file's candidates.
  std::string part;
  u32 level = 1;
  bool top_level = true;
  std::string error;  ///< Empty unless it cannot take part.
  u64 fingerprint = 0;
  DatasetFacts facts;  ///< Of the candidate as a truth.
  u64 node_set = 0;    ///< A hash of its nodes; 0 if it names one twice.
  u64 bytes = 0;       ///< Of the largest rank's share.
};

/// The candidates of a comparison, of which a group holds as many as fit in a budget. Functions are collective.
class Shelf {
 public:
  /// Reads every file once, `lanes` at a time. `with_ids` is empty, or a file whose nodes are the rows of the label
  /// vectors, for want of a graph.
  Shelf(const comm::Communicator& group, const Study& study, const Reading& reading, const std::string& with_ids,
        u64 budget, size_t lanes);

  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  [[nodiscard]] const std::string& path_of(size_t item) const { return study_.candidates[items_[item].file].path; }

  /// Holds the next of the readable items in place of the last, and returns them. Empty once all have had their turn.
  [[nodiscard]] std::vector<size_t> next_block();

  /// An item of the present block. Not collective.
  [[nodiscard]] const Memberships& held(size_t item) const { return *held_[item]; }

  /// Reads the item again unless it is held.
  [[nodiscard]] distribute::Dataset as_truth(size_t item) const;

 private:
  using Held = std::unique_ptr<Memberships>;

  [[nodiscard]] std::unique_ptr<input::CommunityFile> open(size_t file) const;
  [[nodiscard]] std::vector<std::pair<Item, Held>> read_file(size_t file);
  [[nodiscard]] Held inspect(Item& item, Memberships candidate);
  [[nodiscard]] Memberships read_again(const Item& item) const;
  [[nodiscard]] distribute::Dataset truth_from(const std::function<Memberships()>& read) const;

  comm::Communicator group_;
  const Study& study_;
  const Reading& reading_;
  u64 budget_;
  size_t lanes_;
  std::optional<distribute::Dataset> nodes_;  ///< Gives ids to the rows of label vectors.
  std::atomic<u64> bytes_read_ = 0;
  std::vector<Item> items_;
  std::vector<Held> held_;
  std::vector<bool> had_turn_;
};

}  // namespace commeval::study
