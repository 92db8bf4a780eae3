#include <cmath>

#include "input/arrays/label_array.hpp"
#include "input/communities/formats.hpp"
#include "input/graphs/formats.hpp"
#include "input/text/numbers.hpp"

namespace commeval::input {
namespace {

/// Words of an excerpt, scaled up to the whole file.
struct Census {
  u64 rows = 0;
  u64 words = 0;
  u64 largest_id = 0;
  bool wide_ids = false;
  bool third_is_number = false;
};

/// Whole lines from all over a plain file, as the ids of a sorted one grow longer; else from the head's later half.
std::string excerpt_of(const Source& source) {
  constexpr size_t kPlaces = 32;
  constexpr size_t kPlaceBytes = 2048;
  const std::string_view head = source.head().substr(0, kChunkBytes);
  if (source.head_is_whole()) return std::string(head);
  const auto whole_lines = [](std::string_view text) {
    const size_t first = text.find('\n');
    const size_t last = text.rfind('\n');
    return first == kNowhere || last - first < text.size() / 2 ? text : text.substr(first + 1, last - first);
  };
  const std::optional<u64> size = source.size();
  if (!size) return std::string(whole_lines(head.substr(head.size() / 2)));
  std::string excerpt;
  std::string place(kPlaceBytes, '\0');
  for (size_t i = 0; i < kPlaces; ++i) {
    source.read_at((*size - kPlaceBytes) / (2 * kPlaces) * (2 * i + 1), place);
    excerpt += whole_lines(place);
    if (!excerpt.ends_with('\n')) excerpt += ' ';
  }
  return excerpt;
}

/// The first `id_columns` words of a row are ids.
Census take_census(const Source& source, size_t id_columns) {
  constexpr std::string_view kBetweenWords = " \t,;\r[]()\"";
  const std::string excerpt = excerpt_of(source);
  std::string_view text = excerpt;
  const double scale =
      static_cast<double>(source.estimated_size()) / static_cast<double>(std::max<size_t>(text.size(), 1));
  Census census;
  u64 ids = 0;
  u64 wide = 0;
  while (!text.empty()) {
    std::string_view row = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), row.size() + 1));
    if (is_comment(row) || trim(row).empty()) continue;
    ++census.rows;
    for (size_t column = 0; row.find_first_not_of(kBetweenWords) != std::string_view::npos; ++column) {
      row.remove_prefix(row.find_first_not_of(kBetweenWords));
      const std::string_view word = row.substr(0, row.find_first_of(kBetweenWords));
      row.remove_prefix(word.size());
      ++census.words;
      census.third_is_number |= column == 2 && (is_numeric(word) || word.find("weight") != std::string_view::npos);
      if (column >= id_columns) continue;
      const u64 id = parse_count(word).value_or(~u64{0});
      ++ids;
      wide += id >> 32 != 0 ? 1 : 0;
      if (id >> 32 == 0) census.largest_id = std::max(census.largest_id, id);
    }
  }
  census.wide_ids = 4 * wide > ids;
  census.rows = static_cast<u64>(std::ceil(static_cast<double>(census.rows) * scale));
  census.words = static_cast<u64>(std::ceil(static_cast<double>(census.words) * scale));
  return census;
}

}  // namespace

u64 fingerprint(const comm::Communicator& group, const std::string& path) {
  std::optional<File> file;
  group.agree([&] { file.emplace(path); });
  return hash_file(group, *file);
}

Preview preview_graph(const std::string& path, const GraphOptions& options) {
  if (File::is_pipe(path)) return {};
  const comm::Communicator alone;
  GraphInput input(alone, path, options, kGraphSampleBytes);
  Preview preview;
  preview.format = graph_format_of(input);
  preview.compressed = !input.source.compression().empty();
  const Census census = take_census(input.source, 2);
  preview.rows = preview.format == "metis" ? census.words / 2 : census.rows;
  preview.weighted = census.third_is_number && preview.format != "metis" && options.weights != Weights::kIgnore;
  preview.wide_ids = census.wide_ids;
  // An excerpt may show only small ids, and ids may have gaps, so the mean degree is kept plausible.
  preview.nodes =
      std::clamp(census.wide_ids ? preview.rows / 8 : census.largest_id, preview.rows / 32, preview.rows / 2 + 1);
  return preview;
}

Preview preview_communities(const std::string& path, const CommunityOptions& options) {
  if (File::is_pipe(path)) return {};
  const comm::Communicator alone;
  CommunityInput input(alone, path, options, kCommunitySampleBytes);
  Preview preview;
  preview.format = community_format_of(input);
  preview.compressed = !input.source.compression().empty();
  if (is_among(preview.format, "npy hdf5")) {
    for (const auto& array : (preview.format == "npy" ? npy_arrays : hdf5_arrays)(input)) {
      preview.matrix_rows += array->rows;
      preview.rows = preview.nodes = std::max(preview.rows, array->columns);
    }
    return preview;
  }
  const bool lists = is_among(preview.format, "lines named-lines json");
  const Census census = take_census(input.source, lists ? SIZE_MAX : size_t{preview.format != "vector"});
  preview.rows = lists ? census.words : census.rows;
  preview.wide_ids = census.wide_ids && preview.format != "infomap-tree";
  preview.nodes = lists && !census.wide_ids ? std::min(preview.rows, census.largest_id + 1) : preview.rows;
  return preview;
}

}  // namespace commeval::input
