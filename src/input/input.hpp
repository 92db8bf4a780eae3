#pragma once

#include "commeval/input/read.hpp"
#include "input/text/sample.hpp"

namespace commeval::input {

/// A file that is being told apart and read, with the user's options for it.
template <typename Options>
class Input {
 public:
  /// Collective.
  Input(const comm::Communicator& ranks, const std::string& path, const Options& given, size_t sample_bytes)
      : group(ranks),
        shared_source(std::make_shared<Source>(ranks, path)),
        source(*shared_source),
        options(given),
        sample_bytes_(sample_bytes) {}

  /// Collective. Refuses a file that is not text.
  [[nodiscard]] const Sample& sample() {
    if (!sample_ || sampled_head_ != source.head().size()) {
      sample_.emplace(source, sample_bytes_);
      sample_->rows.erase(sample_->rows.begin(), sample_->rows.begin() + static_cast<std::ptrdiff_t>(titles_));
      sampled_head_ = source.head().size();
    }
    return *sample_;
  }

  /// Leaves the file's first `rows` rows out of the sample, which ends the life of the present one.
  void set_titles(size_t rows) {
    if (std::exchange(titles_, rows) != rows) sample_.reset();
  }

  [[nodiscard]] bool has_titles() const { return titles_ > 0; }

  /// For Origin::details.
  [[nodiscard]] std::string title_note() const { return has_titles() ? "title skipped" : ""; }

  /// Whether the user gave the format, which turns off the refusals for ambiguity.
  [[nodiscard]] bool told() const { return !options.format.empty(); }

  const comm::Communicator& group;
  std::shared_ptr<Source> shared_source;  ///< For a reader that outlives this object.
  Source& source;
  const Options& options;

 private:
  size_t sample_bytes_;
  size_t sampled_head_ = 0;
  size_t titles_ = 0;
  std::optional<Sample> sample_;
};

using GraphInput = Input<GraphOptions>;
using CommunityInput = Input<CommunityOptions>;

/// A line of a table of formats.
template <typename In, typename Out>
struct Format {
  std::string_view name;
  bool (*recognises)(In&);  ///< By a mark in the head; null for a format that has none.
  Out (*read)(In&);
};

template <typename Formats>
[[nodiscard]] std::vector<std::string> names_of(const Formats& formats) {
  std::vector<std::string> names;
  for (const auto& format : formats) names.emplace_back(format.name);
  return names;
}

/// The format that the user gave, else the first that recognises the file, else null.
template <typename Formats, typename In>
[[nodiscard]] const typename Formats::value_type* choose_format(const Formats& formats, In& input) {
  for (const auto& format : formats) {
    if (input.told() ? format.name == input.options.format : format.recognises && format.recognises(input))
      return &format;
  }
  if (!input.told()) return nullptr;
  throw Error(input.source.path(),
              "unknown format " + cite(input.options.format) + "; the formats are " + cite_all(names_of(formats)));
}

}  // namespace commeval::input
