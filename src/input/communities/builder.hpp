#pragma once

#include "input/communities/labels.hpp"
#include "input/text/row_sink.hpp"
#include "input/text/spellings.hpp"

namespace commeval::input {

/// The digits of a node or label that was stored as a float. Throws BadRow unless it is whole.
[[nodiscard]] std::string spell_whole(double number);

/// Makes memberships from the texts of a format that is not read line by line. Adding throws BadRow.
class MembershipBuilder {
 public:
  [[nodiscard]] Key node(std::string_view id) { return nodes_.key_of_transient(id); }

  void add(Key member, Key community) { rows_.add(member, community); }

  /// Adds nothing for a label that means unassigned.
  void add_labelled(Key member, std::string_view label);

  /// The same for a label, or a list of them as Python prints it.
  void add_cell(Key member, std::string_view cell);

  /// Collective.
  [[nodiscard]] Memberships finish(const Source& source, Origin origin);

 private:
  Spellings node_spellings_;
  Spellings label_spellings_;
  KeyMaker nodes_{node_spellings_};
  KeyMaker labels_{label_spellings_};
  RowSink rows_{1024};
};

}  // namespace commeval::input
