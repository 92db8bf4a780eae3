#include "study/loading.hpp"

#include "commeval/core/error.hpp"
#include "study/files.hpp"

namespace commeval::study {

distribute::Dataset load_dataset(const comm::Communicator& group, const DatasetFiles& files, const Reading& reading,
                                 bool expects_vectors, const comm::Communicator& peers) {
  distribute::DatasetSources sources;
  if (!files.graph.empty()) {
    sources.graph = [=] { return input::read_graph(group, files.graph, reading.graph); };
    sources.graph_is_rereadable = !is_stream(files.graph);
    sources.expects_vectors = expects_vectors;
    sources.peers = peers;
  }
  if (!files.truth.empty()) {
    sources.truth = [=](const KnownNodes* graph_nodes) {
      input::CommunityOptions options = reading.truth;
      options.known = graph_nodes;
      return input::read_communities(group, files.truth, options, reading.truth_level, "--truth-level");
    };
  }
  if (!files.nodes.empty()) sources.vector_nodes = [=] { return input::read_node_list(group, files.nodes); };
  return {group, sources, reading.fit};
}

std::optional<std::string> attempt(const comm::Communicator& group, const std::function<void()>& step) {
  try {
    group.size() == 1 ? group.agree(step) : step();
    return std::nullopt;
  } catch (const Error& error) {
    return error.what();
  }
}

void in_groups(const comm::Communicator& world, const comm::Communicator& group, const std::function<void()>& step) {
  const std::optional<std::string> error = attempt(group, step);
  world.barrier();
  world.agree([&] {
    if (error) throw Error(*error);
  });
}

std::string about(const std::string& path, const std::string& message) {
  if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) {
    return path + ": is a folder; name the files in it, as in '" + (std::filesystem::path(path) / "*").string() + "'";
  }
  return message.find(path) == std::string::npos ? path + ": " + message : message;
}

}  // namespace commeval::study
