#pragma once

#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>

#include "commeval/input/read.hpp"
#include "input/bytes/scan.hpp"

namespace commeval::input {

/// One input of a fuzzer as a file. Its hash picks the options, so that any sample file is a seed as it is.
class Trial {
 public:
  explicit Trial(std::string_view content) : choices_(hash_chunks(0, content)) {
    path = std::filesystem::temp_directory_path() / ("commeval-fuzz-" + std::to_string(getpid()));
    path += choose(2) == 0 ? ".graph" : ".txt";
    std::ofstream(path, std::ios::binary) << content;
    set_thread_count(1);
  }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial() { std::remove(path.c_str()); }

  size_t choose(size_t choices) { return (choices_ = mix(choices_ + 1)) % choices; }

  /// Mostly none, so that the format is told from the content.
  std::string choose_format(const std::vector<std::string>& formats) {
    return choose(4) == 0 ? formats[choose(formats.size())] : "";
  }

  /// `read` returns a digest, or throws Error. Aborts unless it does the same at a tiny block size.
  void require_stable(const std::function<u64()>& read) {
    const auto outcome = [&](size_t block_bytes) -> std::string {
      set_block_bytes(block_bytes);
      try {
        return std::to_string(read());
      } catch (const Error& refusal) {
        require(std::string_view(refusal.what()).starts_with(path), refusal.what());
        return refusal.what();
      }
    };
    const std::string whole = outcome(kDefaultBlockBytes);
    const std::string in_pieces = outcome(1 + choose(64));
    // Damage to a compressed file is found a block ahead of the rows, so it may come before or after a bad one.
    const auto is_damage = [](const std::string& text) {
      return text.find("inflate") != std::string::npos || text.find("its data ends") != std::string::npos;
    };
    const bool both_refuse = whole.starts_with(path) && in_pieces.starts_with(path);
    require(whole == in_pieces || (both_refuse && (is_damage(whole) || is_damage(in_pieces))),
            whole + "\nagainst\n" + in_pieces);
  }

  static void require(bool holds, const std::string& message) {
    if (holds) return;
    std::fprintf(stderr, "%s\n", message.c_str());
    std::abort();
  }

  /// Also checks what consumers rely on.
  static u64 digest(const Pairs& rows, bool weighted) {
    u64 hash = 0;
    for (const PairBlock& block : rows) {
      require(block.second.size() == block.size(), "the columns differ in length");
      require(block.weights.size() == (weighted ? block.size() : 0), "weights are missing");
      for (size_t i = 0; i < block.size(); ++i) hash = mix(mix(hash + block.first[i]) + block.second[i]);
      for (const double weight : block.weights) {
        require(weight >= 0 && weight <= std::numeric_limits<double>::max(), "a weight is out of range");
      }
    }
    return hash;
  }

  std::string path;

 private:
  u64 choices_;
};

}  // namespace commeval::input
