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
  } else if (kind == H5T_STRING) {
    column.values = Texts{};
  } else if (kind != H5T_INTEGER) {
    throw Failure("the column '" + name + "' holds neither numbers nor text");
  }
  return column;
}

bool padding_is_wasteful(const Column& column, size_t rows, size_t width) {
  constexpr size_t kLongText = size_t{1} << 10;
  constexpr size_t kLargeColumn = size_t{1} << 24;
  return column.is_text() && width > kLongText && rows * width > kLargeColumn;
}

}  // namespace

ColumnWriter::ColumnWriter(hid_t group, const Column& like, size_t rows, size_t width) {
  if (padding_is_wasteful(like, rows, width)) {
    ragged_.emplace(call(H5Dcreate2, group, like.name.c_str(), text_type(H5T_VARIABLE), make_space({rows}), H5P_DEFAULT,
                         H5P_DEFAULT, H5P_DEFAULT));
  } else {
    array_.emplace(group, like.name, type_for(like.values, width), Shape{rows});
  }
  const hid_t dataset = array_ ? array_->id() : static_cast<hid_t>(*ragged_);
  write_attribute(dataset, "description", like.description);
  write_attribute(dataset, "role", std::string(kRoleNames[static_cast<size_t>(like.role)]));
}

void ColumnWriter::append(const Values& values) {
  if (ragged_) return append_ragged(std::get<Texts>(values));
  const auto write = [this]<typename T>(const T& all) {
    if constexpr (std::is_same_v<T, Texts>) {
      const size_t width = array_->row_bytes();
      for (size_t row = 0; row < all.size();) {
        const std::span<char> room = array_->next(all.size() - row);
        for (size_t at = 0; at < room.size(); at += width) all[row++].copy(&room[at], width);
      }
    } else {
      array_->append(std::as_bytes(std::span(all)));
    }
  };
  std::visit(write, values);
}

void ColumnWriter::append_ragged(const Texts& texts) {
  std::vector<std::string> terminated(texts.size());
  std::vector<const char*> pointers;
  for (size_t row = 0; row < texts.size(); ++row) pointers.push_back(terminated[row].assign(texts[row]).c_str());
  const Range rows{ragged_rows_, ragged_rows_ + texts.size()};
  call(H5Dwrite, *ragged_, text_type(H5T_VARIABLE), make_space({rows.size()}), select_rows(shape_of(*ragged_), rows),
       H5P_DEFAULT, static_cast<const void*>(pointers.data()));
  ragged_rows_ = rows.end;
}

ColumnReader::ColumnReader(hid_t group, const std::string& name) {
  Id dataset = open_object(group, name);
  empty_ = describe(dataset, name);
  const Shape shape = shape_of(dataset);
  if (shape.size() != 1) throw Failure("the column '" + name + "' has several dimensions");
  rows_ = shape[0];
  const Id type = empty_.is_text() ? Id(call(H5Dget_type, dataset)) : type_for(empty_.values, 0);
  if (call(H5Tis_variable_str, type) > 0) {
    ragged_.emplace(std::move(dataset));
  } else {
    array_.emplace(std::move(dataset), type);
  }
}

Column ColumnReader::read(Range rows) {
  const auto fill = [&]<typename T>(T& all) {
    if constexpr (std::is_same_v<T, Texts>) {
      all.reserve(rows.size());
      ragged_ ? read_ragged(rows, all) : read_texts(rows, all);
    } else {
      all.resize(rows.size());
      array_->read(rows, all.data());
    }
  };
  Column column = empty_;
  std::visit(fill, column.values);
  return column;
}

void ColumnReader::read_texts(Range rows, Texts& texts) {
  const size_t width = array_->row_bytes();
  while (texts.size() < rows.size()) {
    const std::span<const char> some = array_->view({rows.begin + texts.size(), rows.end});
    for (size_t at = 0; at < some.size(); at += width) texts.push_back({&some[at], strnlen(&some[at], width)});
  }
}

void ColumnReader::read_ragged(Range rows, Texts& texts) const {
  std::vector<char*> pointers(rows.size());
  call(H5Dread, *ragged_, Id(call(H5Dget_type, *ragged_)), make_space({rows.size()}), select_rows({rows_}, rows),
       H5P_DEFAULT, static_cast<void*>(pointers.data()));
  for (char* text : pointers) {
    texts.push_back(text == nullptr ? "" : text);
    call(H5free_memory, text);
  }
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
