#include "store/columns.hpp"

#include <array>
#include <cstring>

namespace commeval::store::h5 {
namespace {

constexpr std::array<std::string_view, 4> kRoleNames{"label", "parameter", "measure", "frontier"};

Id type_for(const Values& values, size_t width) {
  if (std::holds_alternative<Texts>(values)) return text_type(std::max<size_t>(width, 1));
  return Id(call(H5Tcopy, std::holds_alternative<Reals>(values) ? H5T_NATIVE_DOUBLE : H5T_NATIVE_INT64));
}

Column describe(hid_t dataset, const std::string& name) {
  Column column{name, text_attribute(dataset, "description"), {}};
  const auto* role = std::ranges::find(kRoleNames, text_attribute(dataset, "role"));
  if (role != kRoleNames.end()) column.role = static_cast<Column::Role>(role - kRoleNames.begin());

  const Id type(call(H5Dget_type, dataset));
  const H5T_class_t kind = call(H5Tget_class, type);
  if (kind == H5T_FLOAT) {
    column.values = Reals{};
  } else if (kind == H5T_STRING && call(H5Tis_variable_str, type) == 0) {
    column.values = Texts{};
  } else if (kind != H5T_INTEGER) {
    throw Failure("the column '" + name + "' holds neither numbers nor text of a fixed length");
  }
  return column;
}

ArrayReader open_array(Id dataset, const Column& column) {
  const Id type = column.is_text() ? Id(call(H5Dget_type, dataset)) : type_for(column.values, 0);
  ArrayReader array(std::move(dataset), type);
  if (array.shape().size() != 1) throw Failure("the column '" + column.name + "' has several dimensions");
  return array;
}

}  // namespace

ColumnWriter::ColumnWriter(hid_t group, const Column& like, size_t rows, size_t width)
    : array_(group, like.name, type_for(like.values, width), {rows}) {
  write_attribute(array_.id(), "description", like.description);
  write_attribute(array_.id(), "role", std::string(kRoleNames[static_cast<size_t>(like.role)]));
}

void ColumnWriter::append(const Values& values) {
  const auto write = [this]<typename T>(const T& all) {
    if constexpr (std::is_same_v<T, Texts>) {
      const size_t width = array_.row_bytes();
      for (size_t row = 0; row < all.size();) {
        const std::span<char> room = array_.next(all.size() - row);
        for (size_t at = 0; at < room.size(); at += width) all[row++].copy(&room[at], width);
      }
    } else {
      array_.append(std::as_bytes(std::span(all)));
    }
  };
  std::visit(write, values);
}

ColumnReader::ColumnReader(hid_t group, const std::string& name) : ColumnReader(name, open_object(group, name)) {}

ColumnReader::ColumnReader(const std::string& name, Id dataset)
    : empty_(describe(dataset, name)), array_(open_array(std::move(dataset), empty_)) {}

Column ColumnReader::read(Range rows) {
  const auto fill = [&]<typename T>(T& all) {
    if constexpr (std::is_same_v<T, Texts>) {
      const size_t width = array_.row_bytes();
      all.reserve(rows.size());
      while (all.size() < rows.size()) {
        const std::span<const char> some = array_.view({rows.begin + all.size(), rows.end});
        for (size_t at = 0; at < some.size(); at += width) all.push_back({&some[at], strnlen(&some[at], width)});
      }
    } else {
      all.resize(rows.size());
      array_.read(rows, all.data());
    }
  };
  Column column = empty_;
  std::visit(fill, column.values);
  return column;
}

void write_column(hid_t group, const Column& column) {
  size_t width = 0;
  if (const auto* texts = std::get_if<Texts>(&column.values)) {
    for (size_t row = 0; row < texts->size(); ++row) width = std::max(width, (*texts)[row].size());
  }
  ColumnWriter writer(group, column, column.size(), width);
  writer.append(column.values);
  writer.close();
}

Id write_table(hid_t parent, const std::string& name, const Table& table) {
  Id group = create_group(parent, name);
  for (const Column& column : table.columns) write_column(group, column);
  return group;
}

Table read_table(hid_t parent, const std::string& name) {
  const Id group = open_object(parent, name);
  Table table;
  for (const std::string& member : member_names(group)) {
    if (call(H5Iget_type, open_object(group, member)) != H5I_DATASET) continue;
    ColumnReader reader(group, member);
    if (!table.columns.empty() && reader.rows() != table.rows()) {
      throw Failure("the columns of /" + name + " differ in length");
    }
    table.columns.push_back(reader.read({0, reader.rows()}));
  }
  return table;
}

}  // namespace commeval::store::h5
