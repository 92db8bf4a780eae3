#include <fmt/core.h>

#include "input/communities/doubts.hpp"
#include "input/communities/formats.hpp"
#include "input/communities/louvain.hpp"
#include "input/key_sets.hpp"

namespace commeval::input {
namespace {

enum class Guess : u8 { kLines, kPairs, kLfr, kVector };

bool is_mostly_pairs(const Shape& shape) { return 10 * shape.pairs > 9 * shape.rows; }

bool is_all_pairs(const Shape& shape) {
  // Where all rows end in a separator, one after a lone field is no empty label.
  const u64 empty_labels = shape.open_pairs == 0 ? shape.open_singles : 0;
  return shape.pairs > 0 && shape.pairs + empty_labels == shape.rows;
}

Guess guess_from(const Shape& shape, bool may_be_lfr) {
  if (may_be_lfr && shape.lfr_rows == shape.rows) return Guess::kLfr;
  if (is_all_pairs(shape) || is_mostly_pairs(shape)) return Guess::kPairs;
  return shape.singles == shape.rows ? Guess::kVector : Guess::kLines;
}

Shape shape_of_sample(const Sample& sample, Separator separator) {
  constexpr size_t kTelling = 256;
  Shape shape;
  Splitter splitter(separator);
  try {
    for (const Sample::Row& row : sample.rows) {
      const Fields fields = splitter.split(row.text.substr(0, kTelling));
      if (!fields.empty())
        shape.note(row.text, std::max<size_t>(without_empty(fields).size(), 1), splitter.ended_open(), 0);
    }
  } catch (const BadRow&) {
    return shape;  // The scan will come to that row.
  }
  return shape;
}

/// Reads a file as its first rows suggest, and again if all its rows say otherwise.
class Unmarked {
 public:
  explicit Unmarked(CommunityInput& input) : input_(input) {
    if (input.sample().rows.empty()) refuse_empty(input.source);
    start_below(count_titles(input));
  }

  [[nodiscard]] Guess guess() const { return guess_; }

  Candidates open() {
    constexpr int kMostReadings = 7;  // Titles can go once, the separator rise three times, the guess change twice.
    for (int reading = 0; reading < kMostReadings; ++reading) {
      if (Candidates file = guess_ == Guess::kLines ? try_lists() : try_labels()) return file;
    }
    throw Error(input_.source.path(), "the format is unclear; give " + input_.options.format_option);
  }

 private:
  void start_below(size_t titles) {
    input_.set_titles(titles);
    const Sample& sample = input_.sample();
    start_ = sample.rows[0].start;
    separator_ = sample.strongest_separator();
    guess_ = guess_from(shape_of_sample(sample, separator_), true);
  }

  /// Whether rows were taken for titles although text ids follow further down. If so, sets up a reading of all rows.
  bool took_ids_for_titles(const Memberships& read) {
    if (!input_.has_titles() || input_.group.all(read.names.empty())) return false;
    start_below(0);
    return true;
  }

  /// Whether the whole file bears out the reading that gave `shape`. If not, sets up the next.
  bool confirms(const Shape& shape) {
    const Guess read_as = std::exchange(guess_, guess_from(shape, may_be_lfr_));
    if (std::exchange(separator_, shape.separator) != shape.separator) return false;
    if (guess_ == Guess::kPairs && !is_all_pairs(shape)) {
      const std::string cause = fmt::format(
          "this row has not two fields, as {} of the {} rows have; mend it, or give {} "
          "lines or memberships",
          shape.pairs, shape.rows, input_.options.format_option);
      throw Error(input_.source.path(), shape.first_odd_line, cause);
    }
    return guess_ == read_as;
  }

  Candidates try_lists() {
    const ListLayout layout{separator_, start_};
    ListRows lists = read_list_rows(input_.source, layout);
    if (may_be_lfr_ && lists.shape.lfr_rows == lists.shape.rows)
      may_be_lfr_ = !has_repeat(input_.group, columns_of(lists.heads));
    if (took_ids_for_titles(lists.memberships) || !confirms(lists.shape)) return nullptr;
    refuse_doubtful_lists(input_, layout, lists);
    lists.memberships.origin = input_.source.origin("lines", {describe(separator_), input_.title_note()});
    return hold(std::move(lists.memberships));
  }

  Candidates try_labels() {
    const bool vector = guess_ == Guess::kVector;
    LabelLayout layout;
    layout.separator = separator_;
    layout.start = start_;
    layout.node = vector ? std::nullopt : std::optional<size_t>(0);
    layout.label = vector ? 0 : 1;
    layout.tentative = true;
    layout.doubt = input_.options.format_option + (vector ? " vector" : " memberships");
    LabelRows read = read_label_rows(input_.source, layout);
    if (guess_ == Guess::kLfr && read.shape.lfr_rows == read.shape.rows) {
      may_be_lfr_ =
          count_distinct(input_.group, columns_of(read.memberships.rows, &PairBlock::first)) == read.shape.rows;
    }
    if (took_ids_for_titles(read.memberships) || !confirms(read.shape)) return nullptr;
    if (guess_ == Guess::kPairs) {
      if (Candidates levels = as_louvain_hierarchy(input_, read)) return levels;
      refuse_doubtful_pairs(input_, layout, read);
    }
    const std::string details = vector ? "" : guess_ == Guess::kLfr ? "as LFR writes them" : describe(separator_);
    return hold(finish(input_.source, std::move(read),
                       input_.source.origin(vector ? "vector" : "memberships", {details, input_.title_note()})));
  }

  CommunityInput& input_;
  Position start_;
  Separator separator_ = Separator::kSpaces;
  Guess guess_ = Guess::kLines;
  bool may_be_lfr_ = true;
};

}  // namespace

Candidates open_unmarked(CommunityInput& input) { return Unmarked(input).open(); }

std::string_view unmarked_format_of(CommunityInput& input) {
  const Guess guess = Unmarked(input).guess();
  if (guess == Guess::kLines) return "lines";
  return guess == Guess::kVector ? "vector" : "memberships";
}

}  // namespace commeval::input
