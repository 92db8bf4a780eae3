#include "input/communities/builder.hpp"

#include <fmt/core.h>

#include <cmath>

#include "input/text/numbers.hpp"

namespace commeval::input {

std::string spell_whole(double number) {
  if (number != std::floor(number) || std::isinf(number)) {
    throw BadRow(fmt::format("{} looks like a score or a share, not a node or a label", number));
  }
  return fmt::format("{:.0f}", number + 0.0);  // Makes -0 into 0.
}

void MembershipBuilder::add_labelled(Key member, std::string_view label) {
  label = trim(label);
  if (!means_unassigned(label)) rows_.add(member, labels_.key_of_transient(label));
}

void MembershipBuilder::add_cell(Key member, std::string_view cell) {
  if (!is_list(cell)) return add_labelled(member, cell);
  Buffer<std::string_view> labels;
  append_items(cell, labels);
  for (const std::string_view label : labels) add_labelled(member, label);
}

Memberships MembershipBuilder::finish(const Source& source, Origin origin) {
  LabelRows built;
  rows_.move_to(built.memberships.rows);
  nodes_.move_names_to(built.memberships.names);
  labels_.move_names_to(built.label_names);
  node_spellings_.refuse_collisions(source, built.memberships.names);
  label_spellings_.refuse_collisions(source, built.label_names);
  return input::finish(source, std::move(built), std::move(origin));
}

}  // namespace commeval::input
