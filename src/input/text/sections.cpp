#include "input/text/sections.hpp"

#include <deque>

#include "input/key_sets.hpp"
#include "input/text/words.hpp"

namespace commeval::input {
namespace {

class SectionFinder final : public Part {
 public:
  explicit SectionFinder(size_t most) : most_(most) {}

  void read(std::string_view lines, u64 offset) override {
    constexpr size_t kLongestHeading = 256;
    size_t counted = 0;
    for (size_t star = lines.find('*'); star != std::string_view::npos && found.size() < most_;) {
      const size_t begin = lines.rfind('\n', star) + 1;
      const size_t end = lines.find('\n', star);
      if (trim(lines.substr(begin, star - begin)).empty()) {
        lines_read += line_at(lines.substr(counted), begin - counted) - 1;
        counted = begin;
        found.push_back({{offset + begin, lines_read},
                         lower_case(trim(lines.substr(star, std::min(end - star, kLongestHeading))))});
      }
      star = lines.find('*', end);
    }
    lines_read += line_at(lines.substr(counted), lines.size()) - 1;
  }

  std::vector<Section> found;

 private:
  size_t most_;
};

}  // namespace

std::vector<Section> find_sections(Source& source, Position start, size_t most) {
  source.allow_rereading();
  std::deque<SectionFinder> finders;
  scan(source, start, [&](u64) -> Part& { return finders.emplace_back(most); });
  std::vector<Position> starts;
  std::vector<std::string> headings;
  for (const SectionFinder& finder : finders) {
    for (const Section& section : finder.found) {
      starts.push_back({section.start.offset, finder.first_line + section.start.line});
      headings.push_back(section.heading);
    }
  }
  const Buffer<Position> all_starts = source.group().all_gather_lists<Position>(starts).values;
  headings = all_gather_texts(source.group(), std::move(headings));
  std::vector<Section> sections;
  for (size_t i = 0; i < std::min(most, headings.size()); ++i)
    sections.push_back({all_starts[i], std::move(headings[i])});
  return sections;
}

}  // namespace commeval::input
