#include "input/files.hpp"

#include <fmt/core.h>
#include <hdf5.h>
#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "input/bytes/scan.hpp"
#include "input/key_sets.hpp"

namespace commeval::input {
namespace {

/// The text ids of all ranks.
class Speller {
 public:
  Speller(const comm::Communicator& group, const Names& names) {
    std::vector<Key> keys;
    std::vector<std::string> texts;
    for (const NameBlock& block : names) {
      keys.insert(keys.end(), block.keys.begin(), block.keys.end());
      for (size_t i = 0; i < block.keys.size(); ++i) texts.emplace_back(block.text(i));
    }
    const Buffer<Key> all = group.all_gather_lists<Key>(keys).values;
    texts = all_gather_texts(group, texts);
    for (size_t i = 0; i < all.size(); ++i) texts_[all[i]] = texts[i];
  }

  std::string operator()(Key key) const { return texts_.contains(key) ? texts_.at(key) : std::to_string(key); }

 private:
  std::map<Key, std::string> texts_;
};

std::string joined(const comm::Communicator& group, const std::string& mine) {
  const Buffer<char> all = group.all_gather_lists<char>(mine).values;
  return {all.begin(), all.end()};
}

std::string text_of(const comm::Communicator& group, const EdgeList& graph) {
  const Speller spell(group, graph.names);
  std::string edges;
  for (const PairBlock& block : graph.rows) {
    for (size_t i = 0; i < block.size(); ++i) {
      edges += " " + spell(block.first[i]) + "-" + spell(block.second[i]);
      if (graph.weighted) edges += fmt::format(":{}", block.weights[i]);
    }
  }
  std::string nodes;
  for (size_t i = 0; i < graph.declared.size(); ++i) {
    nodes += " " + spell(graph.declared[i]) + (graph.labels.size() == 0 ? "" : "=" + spell(graph.labels[i]));
  }
  nodes = joined(group, nodes);
  return graph.origin.format + joined(group, edges) + (nodes.empty() ? "" : " [" + nodes.substr(1) + "]");
}

std::string text_of(const comm::Communicator& group, const Memberships& file) {
  const Speller spell(group, file.names);
  std::vector<std::array<Key, 2>> mine;
  for (const PairBlock& block : file.rows) {
    for (size_t i = 0; i < block.size(); ++i) mine.push_back({block.first[i], block.second[i]});
  }
  const auto all = group.all_gather_lists<std::array<Key, 2>>(mine);
  std::map<Key, std::string> members;
  for (const auto& [node, community] : all.values) members[community] += "," + spell(node);
  std::string text = file.part.empty() ? "" : " <" + file.part + ">";
  if (file.vector_length) text += fmt::format(" ({})", *file.vector_length);
  for (const auto& [key, nodes] : members) {
    text += " " + (file.community_names.empty() ? std::to_string(key) : file.community_names.at(key)) + ":" +
            nodes.substr(1);
  }
  return text;
}

}  // namespace

Files::Files() : folder_(std::filesystem::temp_directory_path() / "commeval-input-XXXXXX") {
  if (world.is_root() && mkdtemp(folder_.data()) == nullptr) std::abort();
  world.broadcast(folder_);
  folder_ += '/';
}

Files::~Files() {
  set_block_bytes(kDefaultBlockBytes);
  std::ignore = world.any(true);
  if (world.is_root()) std::filesystem::remove_all(folder_);
}

std::string Files::write(const std::string& name, std::string_view content) const {
  std::ignore = world.any(true);
  world.agree([&] {
    if (!world.is_root()) return;
    std::filesystem::remove(folder_ + name);  // Some file systems sync a file that is overwritten.
    std::ofstream(folder_ + name, std::ios::binary) << content;
  });
  return folder_ + name;
}

std::string Files::outcome(const std::function<std::string()>& read) const {
  try {
    return read();
  } catch (const Error& refusal) {
    const std::string message = refusal.what();
    return "!" + message.substr(message.starts_with(folder_) ? folder_.size() : 0);
  }
}

std::string Files::at_any_block_size(const std::function<std::string()>& read) const {
  set_block_bytes(1);
  std::string in_pieces = outcome(read);
  set_block_bytes(kDefaultBlockBytes);
  // At several ranks, large blocks would give a small file to one of them.
  if (world.size() == 1) {
    EXPECT_EQ(outcome(read), in_pieces);
  }
  return in_pieces;
}

std::string Files::graph(std::string_view content, const GraphOptions& options, const std::string& name) const {
  const std::string path = write(name, content);
  return at_any_block_size([&] { return text_of(world, read_graph(world, path, options)); });
}

std::string Files::communities(std::string_view content, const CommunityOptions& options) const {
  const std::string path = write("c", content);
  return at_any_block_size([&] {
    const std::unique_ptr<CommunityFile> file = open_communities(world, path, options);
    std::string text;
    for (size_t index = 0; index < file->size(); ++index) {
      const Memberships candidate = file->take(index);
      text += (index == 0 ? candidate.origin.format : " /") + text_of(world, candidate);
    }
    return text;
  });
}

std::string Files::communities_on(std::string_view graph, std::string_view content, CommunityOptions options) const {
  const distribute::Dataset dataset = load({.graph = std::string(graph)});
  options.known = &dataset.known_nodes();
  return communities(content, options);
}

distribute::Dataset Files::load(const Inputs& inputs) const {
  distribute::DatasetSources sources;
  if (!inputs.graph.empty()) {
    sources.graph = [this, options = inputs.graph_options, path = write("g", inputs.graph)] {
      return read_graph(world, path, options);
    };
  }
  if (!inputs.truth.empty()) {
    sources.truth = [this, path = write("t", inputs.truth)](const KnownNodes* known) {
      return read_communities(world, path, {.format = "", .label_columns = {}, .known = known}, std::nullopt,
                              "--truth-level");
    };
  }
  if (!inputs.nodes.empty())
    sources.vector_nodes = [this, path = write("n", inputs.nodes)] { return read_node_list(world, path); };
  return {world, sources, inputs.fit};
}

std::string Files::scores(const distribute::Dataset& dataset, std::string_view content,
                          CommunityOptions options) const {
  const std::string path = write("c", content);
  options.known = &dataset.known_nodes();
  const distribute::ScoreOptions scoring{
      measures::select({}, {.graph = dataset.graph_origin().has_value(), .truth = dataset.truth_origin().has_value()})};
  return outcome([&] {
    const std::unique_ptr<CommunityFile> file = open_communities(world, path, options);
    std::string text;
    for (size_t index = 0; index < file->size(); ++index) {
      for (const double value : dataset.score(file->take(index), scoring).values) text += fmt::format("{} ", value);
    }
    return text;
  });
}

testing::Matcher<const std::string&> refused(const std::string& place, const std::string& cause) {
  return testing::AllOf(testing::StartsWith("!" + place + ": "), testing::HasSubstr(cause));
}

std::string gzip(std::string_view content) {
  std::string packed(2 * content.size() + 1024, '\0');
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->gzip_flag = IGZIP_GZIP;
  stream->next_in = reinterpret_cast<u8*>(const_cast<char*>(content.data()));
  stream->avail_in = static_cast<u32>(content.size());
  stream->next_out = reinterpret_cast<u8*>(packed.data());
  stream->avail_out = static_cast<u32>(packed.size());
  EXPECT_EQ(isal_deflate_stateless(stream.get()), COMP_OK);
  return packed.substr(0, stream->total_out);
}

std::string zstd(std::string_view content) {
  std::string packed(ZSTD_compressBound(content.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), content.data(), content.size(), 1));
  return packed;
}

std::string npy(std::string_view type, std::string_view shape, std::string_view elements, bool fortran) {
  constexpr u16 kHeaderBytes = 118;
  const std::string dict =
      fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}", type, fortran ? "True" : "False", shape);
  return "\x93NUMPY" + bytes_of<u16>({1, kHeaderBytes}) + fmt::format("{:{}}\n{}", dict, kHeaderBytes - 1, elements);
}

std::string hdf5(const std::vector<Hdf5Dataset>& datasets) {
  const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
  H5Pset_fapl_core(access, 4096, false);
  const hid_t file = H5Fcreate("in-memory", H5F_ACC_TRUNC, H5P_DEFAULT, access);
  for (const Hdf5Dataset& wanted : datasets) {
    const auto rank = static_cast<int>(wanted.shape.size());
    std::vector<hsize_t> extent(wanted.shape.begin(), wanted.shape.end());
    const hid_t space = H5Screate_simple(rank, extent.data(), nullptr);
    const hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    if (rank == 2) extent[0] = 1;
    H5Pset_chunk(creation, rank, extent.data());
    const hid_t dataset =
        H5Dcreate2(file, wanted.name.c_str(), H5T_STD_I32BE, space, H5P_DEFAULT, creation, H5P_DEFAULT);
    if (rank == 2) extent[0] = wanted.labels.size() / extent[1];
    const hid_t written = H5Screate_simple(rank, extent.data(), nullptr);
    const std::array<hsize_t, 2> start{};
    H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, extent.data(), nullptr);
    EXPECT_GE(H5Dwrite(dataset, H5T_NATIVE_INT64, written, space, H5P_DEFAULT, wanted.labels.data()), 0);
    for (const hid_t id : {written, dataset, creation, space}) H5Idec_ref(id);
  }
  H5Fflush(file, H5F_SCOPE_GLOBAL);
  std::string image(static_cast<size_t>(H5Fget_file_image(file, nullptr, 0)), '\0');
  H5Fget_file_image(file, image.data(), image.size());
  for (const hid_t id : {file, access}) H5Idec_ref(id);
  return image;
}

}  // namespace commeval::input
