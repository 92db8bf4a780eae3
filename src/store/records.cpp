#include "store/records.hpp"

namespace commeval::store {

Table community_block(const CommunityTable& communities, Range rows) {
  const auto texts = [&](const std::vector<std::string>& all) {
    Texts values;
    values.reserve(rows.size());
    for (size_t row = rows.begin; row < rows.end; ++row) values.push_back(all[row]);
    return values;
  };
  const auto numbers = [&]<typename T>(T CommunityRow::*member) {
    using Stored = std::conditional_t<std::is_integral_v<T>, i64, double>;
    std::vector<Stored> values(rows.size());
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = static_cast<Stored>(communities.rows[rows.begin + i].*member);
    return values;
  };
  Table block;
  const auto add = [&](const char* name, const char* description, Values values) {
    const auto role = std::holds_alternative<Texts>(values) ? Column::Role::kLabel : Column::Role::kMeasure;
    block.columns.push_back({name, description, std::move(values), role});
  };
  add("label", "The community's label in the candidate file", texts(communities.labels));
  add("size", "Nodes of the community", numbers(&CommunityRow::size));
  add("match", "Label of the truth community that shares the most nodes with it", texts(communities.matches));
  add("overlap", "Nodes shared with the match", numbers(&CommunityRow::overlap));
  add("precision", "Share of the community that lies in its match", numbers(&CommunityRow::precision));
  add("recall", "Share of the match that the community holds", numbers(&CommunityRow::recall));
  add("f1", "Harmonic mean of precision and recall", numbers(&CommunityRow::f1));
  add("inside_edges", "Weight of the edges inside the community", numbers(&CommunityRow::inside_edges));
  add("volume", "Sum of its nodes' degrees", numbers(&CommunityRow::volume));
  add("density", "Inside edges for each inside pair of nodes", numbers(&CommunityRow::density));
  add("conductance", "Cut over the smaller of its volume and the rest's", numbers(&CommunityRow::conductance));
  return block;
}

DatasetRow flatten(const DatasetRecord& dataset) {
  return {dataset.name, true, dataset.graph.value_or(Origin{}), dataset.truth.value_or(Origin{}), dataset.facts};
}

DatasetRecord unflatten(const DatasetRow& dataset) {
  const auto present = [](const Origin& origin) { return origin.path.empty() ? std::nullopt : std::optional(origin); };
  return {dataset.name, present(dataset.graph), present(dataset.truth), dataset.facts};
}

}  // namespace commeval::store
