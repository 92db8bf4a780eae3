#include "fuzz/trial.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace input = commeval::input;
  input::Trial trial({reinterpret_cast<const char*>(data), size});
  const input::GraphOptions options{trial.choose_format(input::graph_formats()),
                                    static_cast<input::Weights>(trial.choose(6) % 4 % 3)};
  trial.require_stable([&] {
    std::ignore = input::preview_graph(trial.path, options);
    const commeval::EdgeList graph = input::read_graph({}, trial.path, options);
    input::Trial::require(graph.labels.size() == 0 || graph.labels.size() == graph.declared.size(),
                          "labels are missing");
    return input::Trial::digest(graph.rows, graph.weighted) + graph.declared.size();
  });
  return 0;
}
