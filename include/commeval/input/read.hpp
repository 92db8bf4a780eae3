#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "commeval/comm/communicator.hpp"
#include "commeval/model/inputs.hpp"

/// Readers of graphs and communities. All are collective and threaded, and throw Error on every rank or on none.
namespace commeval::input {

enum class Weights : u8 { kDetect, kUse, kIgnore };

struct GraphOptions {
  std::string format;  ///< Empty to tell it from the content.
  Weights weights = Weights::kDetect;
};

[[nodiscard]] EdgeList read_graph(const comm::Communicator& group, const std::string& path,
                                  const GraphOptions& options);

struct CommunityOptions {
  std::string format;                                ///< Empty to tell it from the content.
  std::string format_option = "--candidate-format";  ///< The option that messages name.
  std::vector<std::string> label_columns;            ///< Columns, node attributes or HDF5 datasets that hold labels.
  const KnownNodes* known = nullptr;
  std::optional<bool> nodes_by_label{};  ///< Which of their two names the nodes of GML and GraphML go by.
};

/// The candidates of one file: one, or one for each level, label column or matrix row.
class CommunityFile {
 public:
  virtual ~CommunityFile() = default;
  [[nodiscard]] virtual size_t size() const = 0;

  /// Collective. Each candidate can be taken once. In a group of one rank, threads may take different ones at once.
  [[nodiscard]] virtual Memberships take(size_t candidate) = 0;
};

[[nodiscard]] std::unique_ptr<CommunityFile> open_communities(const comm::Communicator& group, const std::string& path,
                                                              const CommunityOptions& options);

/// A file's only candidate, or the given level of a hierarchy. The refusal of a hierarchy names `level_option`.
[[nodiscard]] Memberships read_communities(const comm::Communicator& group, const std::string& path,
                                           const CommunityOptions& options, std::optional<u32> level,
                                           std::string_view level_option);

/// A file of node ids, one a row. Returns this rank's share; lower ranks hold earlier rows. The spellings of text ids
/// go to `names`, if that is given.
[[nodiscard]] KeyColumn read_node_list(const comm::Communicator& group, const std::string& path,
                                       Names* names = nullptr);

/// Origin::fingerprint of a regular file, without parsing it.
[[nodiscard]] u64 fingerprint(const comm::Communicator& group, const std::string& path);

/// What a quick look at the start of a regular file tells. Counts are estimates unless said otherwise.
struct Preview {
  std::string format;
  u64 rows = 0;  ///< Edges, or memberships of one candidate.
  u64 nodes = 0;
  bool weighted = false;
  bool wide_ids = false;  ///< Text, or integers past 32 bits.
  bool compressed = false;
  size_t matrix_rows = 0;  ///< Exactly the candidates of a label matrix, which open and are taken cheaply; else 0.
};

/// Not collective. Throws Error for a file that is missing or plainly unreadable.
[[nodiscard]] Preview preview_graph(const std::string& path, const GraphOptions& options);
[[nodiscard]] Preview preview_communities(const std::string& path, const CommunityOptions& options);

/// The names that the format options accept.
[[nodiscard]] std::vector<std::string> graph_formats();
[[nodiscard]] std::vector<std::string> community_formats();

}  // namespace commeval::input
