#include "input/bytes/scan.hpp"

#include <fmt/core.h>

#include <cstring>
#include <exception>
#include <numeric>

#include "input/limits.hpp"
#include "input/text/words.hpp"

namespace commeval::input {
namespace {

size_t block_bytes = kDefaultBlockBytes;

/// A part, with the failure that ended it.
struct Task {
  Part* part = nullptr;
  std::exception_ptr failure{};

  template <typename Work>
  void attempt(const Work& work) {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
  }
};

size_t last_line_end(std::string_view text) {
  const void* found = memrchr(text.data(), '\n', text.size());
  return found == nullptr ? kNowhere : static_cast<size_t>(static_cast<const char*>(found) - text.data());
}

/// Stops a line that has no end in sight before it fills the memory.
void check_unfinished_line(std::string_view line) {
  if (line.size() > kMaxLineBytes) throw BadRow(fmt::format("a line of over {} GiB, the limit", kMaxLineBytes >> 30));
  if (line.size() > kMaxFieldBytes && line.substr(line.size() - kMaxFieldBytes).find_last_of("\t ,;") == kNowhere) {
    throw BadRow(fmt::format("a field of over {} MiB, the limit; is this a binary file?", kMaxFieldBytes >> 20));
  }
}

std::string_view view(const Buffer<char>& text) { return {text.data(), text.size()}; }

/// Makes room for `bytes` more, a final newline and the padding.
std::span<char> extend(Buffer<char>& text, size_t bytes) {
  text.reserve(text.size() + bytes + 1 + kPadding);
  text.resize(text.size() + bytes);
  return text.span().last(bytes);
}

void drop_front(Buffer<char>& text, size_t bytes) {
  if (bytes == 0) return;
  std::copy(text.begin() + bytes, text.end(), text.begin());
  text.resize(text.size() - bytes);
}

/// Gives `part` the lines that start in `range` and not before `start`. Returns the range's share of the fingerprint
/// if `hash` is set.
u64 read_range(const Source& source, u64 start, Range range, bool hash, Part& part) {
  const u64 size = *source.size();
  char before = '\n';
  if (range.begin > start) source.read_at(range.begin - 1, {&before, 1});
  bool in_foreign_line = before != '\n';
  u64 fingerprint = 0;
  Buffer<char> text;  // The unfinished line, and then the block.
  for (u64 at = range.begin; at < size && (at < range.end || !text.empty()); at += block_bytes) {
    const size_t held = text.size();
    source.read_at(at, extend(text, std::min<u64>(block_bytes, size - at)));
    const std::string_view block = view(text).substr(held);
    const bool mine = at < range.end;
    if (mine && hash) fingerprint += hash_chunks(at, block);

    size_t begin = at < start ? std::min<u64>(start - at, block.size()) : 0;
    if (in_foreign_line) {
      const size_t end = block.find('\n');
      in_foreign_line = end == kNowhere;
      begin = in_foreign_line ? block.size() : end + 1;
    }
    const size_t last = mine ? last_line_end(block) : block.find('\n');
    const size_t end = last == kNowhere ? begin : std::max(begin, held + last + 1);
    if (end > begin) part.read(view(text).substr(begin, end - begin), at - held + begin);
    drop_front(text, !mine && end > begin ? text.size() : end);
    check_unfinished_line(view(text));
  }
  if (!text.empty()) {
    text.push_back('\n');
    part.read(view(text), size + 1 - text.size());
  }
  return fingerprint;
}

/// Each thread of each rank reads a range of its own.
std::vector<Task> scan_ranges(Source& source, u64 start, const std::function<Part&(u64)>& add_part) {
  const comm::Communicator& group = source.group();
  const u64 size = *source.size();
  const Range blocks = slice((size + block_bytes - 1) / block_bytes, group.size(), group.rank());
  std::vector<Task> tasks(std::clamp<size_t>(blocks.size() / 2, 1, thread_count()));
  const auto range_of = [&](size_t task) {
    const Range mine = slice(blocks.size(), tasks.size(), task);
    const auto offset = [&](size_t block) { return std::min<u64>(size, (blocks.begin + block) * block_bytes); };
    return Range{offset(mine.begin), offset(mine.end)};
  };
  for (size_t task = 0; task < tasks.size(); ++task) tasks[task].part = &add_part(range_of(task).size());

  const bool hash = !source.head_is_whole() && block_bytes % kChunkBytes == 0;
  std::vector<u64> hashes(tasks.size());
  parallel_for(tasks.size(), [&](size_t task) {
    tasks[task].attempt([&] { hashes[task] = read_range(source, start, range_of(task), hash, *tasks[task].part); });
  });
  if (hash) source.set_fingerprint(group.sum(std::accumulate(hashes.begin(), hashes.end(), u64{0})));
  return tasks;
}

/// Whole lines on their way from the first rank to their reader.
struct Batch {
  struct Label {
    u64 offset = 0;
    u64 bytes = 0;
    size_t reader = 0;
    bool last = false;
  };

  Label label;
  Buffer<char> text;
};

/// Cuts a stream into batches. A rank reads those that inflate from its share of the file.
class Dealer {
 public:
  Dealer(Source& source, u64 start) : source_(source), offset_(start) { rest_.append(source.head().substr(start)); }

  void fill(Batch& batch, size_t bytes) {
    if (!stream_) stream_ = source_.stream_after_head();
    Buffer<char>& text = batch.text;
    text.clear();
    std::copy(rest_.begin(), rest_.end(), extend(text, rest_.size()).begin());
    const size_t ranks = source_.group().size();
    const size_t reader = u128{stream_->consumed()} * ranks / (source_.file().size() + 1);
    batch.label = {offset_, 0, std::min(reader, ranks - 1), true};

    size_t last = last_line_end(view(text));
    bool ended = false;
    do {
      if (last == kNowhere) check_unfinished_line(view(text));
      const size_t held = text.size();
      const size_t got = stream_->read(extend(text, bytes));
      text.resize(held + got);
      ended = got < bytes;
      if (ended && !text.empty() && text.back() != '\n') text.push_back('\n');
      if (const size_t end = last_line_end(view(text).substr(held)); end != kNowhere) last = held + end;
    } while (last == kNowhere && !ended);

    batch.label.bytes = last == kNowhere ? 0 : last + 1;
    batch.label.last = ended;
    offset_ += batch.label.bytes;
    rest_.clear();
    rest_.append(view(text).substr(batch.label.bytes));
  }

  [[nodiscard]] u64 fingerprint() const { return stream_->fingerprint(); }

 private:
  Source& source_;
  std::unique_ptr<Stream> stream_;
  Buffer<char> rest_;
  u64 offset_;
};

/// Collective. Moves the first rank's batch to its reader.
void deliver(const comm::Communicator& group, Batch& batch) {
  group.broadcast_value(batch.label);
  const size_t reader = batch.label.reader;
  if (reader == 0) return;
  std::vector<std::span<const std::byte>> outgoing(group.size());
  std::vector<std::span<std::byte>> incoming(group.size());
  group.agree([&] {
    if (group.is_root()) outgoing[reader] = std::as_bytes(batch.text.span().first(batch.label.bytes));
    if (group.rank() != reader) return;
    batch.text.clear();
    incoming[0] = std::as_writable_bytes(extend(batch.text, batch.label.bytes));
  });
  group.transfer(outgoing, incoming);
}

/// The `index`-th of `count` runs of whole lines.
Range run_of_lines(std::string_view lines, size_t count, size_t index) {
  const auto line_start = [&](size_t at) { return at == 0 ? 0 : lines.find('\n', at - 1) + 1; };
  const Range even = slice(lines.size(), count, index);
  return {line_start(even.begin), line_start(even.end)};
}

/// The first rank inflates a batch while the one before is being read.
std::vector<Task> scan_stream(Source& source, u64 start, const std::function<Part&(u64)>& add_part) {
  constexpr size_t kBlocksPerRun = 8;
  constexpr size_t kMostRuns = 8;  // More readers than this would only wait for the one that inflates.
  const comm::Communicator& group = source.group();
  const size_t most_runs = std::clamp<size_t>(thread_count() - 1, 1, kMostRuns);
  const size_t run_bytes = kBlocksPerRun * block_bytes;
  Dealer dealer(source, start);
  Task dealing;
  std::vector<Task> tasks;
  Batch current;
  Batch next;
  while (true) {
    const std::string_view lines(current.text.data(), current.label.reader == group.rank() ? current.label.bytes : 0);
    const size_t runs = lines.empty() ? 0 : most_runs;
    // The first run continues the latest part.
    for (size_t run = tasks.empty() ? 0 : 1; run < runs; ++run) tasks.push_back({&add_part(run_bytes)});
    const std::span<Task> active = std::span(tasks).last(runs);
    parallel_for(1 + runs, [&](size_t job) {
      if (job > 0) {
        const Range run = run_of_lines(lines, runs, job - 1);
        Task& task = active[job - 1];
        task.attempt([&] { task.part->read(lines.substr(run.begin, run.size()), current.label.offset + run.begin); });
      } else if (group.is_root() && !current.label.last) {
        dealing.attempt([&] { dealer.fill(next, most_runs * run_bytes); });
      }
    });
    if (group.any(std::any_of(active.begin(), active.end(), [](const Task& task) { return bool(task.failure); })))
      break;
    if (group.any(bool(dealing.failure))) {
      tasks.push_back(dealing);
      break;
    }
    if (current.label.last) {
      source.set_fingerprint(group.is_root() ? dealer.fingerprint() : 0);
      break;
    }
    deliver(group, next);
    std::swap(current, next);
  }
  return tasks;
}

}  // namespace

void set_block_bytes(size_t bytes) { block_bytes = bytes; }

void scan(Source& source, Position start, const std::function<Part&(u64 bytes)>& add_part) {
  const std::vector<Task> tasks = (source.size() ? scan_ranges : scan_stream)(source, start.offset, add_part);
  const comm::Communicator& group = source.group();
  u64 lines = 0;
  for (const Task& task : tasks) lines += task.part != nullptr ? task.part->lines_read : 0;
  const u64 last_line = start.line + group.sum(lines);
  u64 line = start.line + group.sum_before(lines);
  group.agree([&] {
    for (const Task& task : tasks) {
      if (task.part != nullptr) {
        task.part->first_line = line;
        line += task.part->lines_read;
      }
      try {
        if (task.failure) std::rethrow_exception(task.failure);
      } catch (const BadRow& bad) {
        throw Error(source.path(), task.part != nullptr ? line : last_line, bad.what());
      }
    }
  });
}

}  // namespace commeval::input
