#include "distribute/share_graph.hpp"

namespace commeval::distribute {
namespace {

void share(const comm::Communicator& peers, KeyColumn& column) {
  peers.broadcast(column.low);
  peers.broadcast(column.high);
}

template <typename Block>
void share_count(const comm::Communicator& peers, std::vector<Block>& blocks) {
  size_t count = blocks.size();
  peers.broadcast_value(count);
  blocks.resize(count);
}

}  // namespace

EdgeList read_shared_graph(const DatasetSources& sources) {
  const comm::Communicator& peers = sources.peers;
  if (peers.size() == 1) return sources.graph();
  EdgeList graph;
  peers.agree([&] {
    if (peers.is_root()) graph = sources.graph();
  });
  for (std::string* text : {&graph.origin.path, &graph.origin.format, &graph.origin.details}) peers.broadcast(*text);
  peers.broadcast_value(graph.origin.fingerprint);
  peers.broadcast_value(graph.weighted);
  share(peers, graph.declared);
  share(peers, graph.labels);
  share_count(peers, graph.rows);
  for (PairBlock& block : graph.rows) {
    share(peers, block.first);
    share(peers, block.second);
    peers.broadcast(block.weights);
  }
  share_count(peers, graph.names);
  for (NameBlock& block : graph.names) {
    peers.broadcast(block.keys);
    peers.broadcast(block.texts.values);
    peers.broadcast(block.texts.offsets);
  }
  return graph;
}

}  // namespace commeval::distribute
