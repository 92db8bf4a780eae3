#pragma once

#include <bit>
#include <cstring>

#include "commeval/core/error.hpp"
#include "store/layout.hpp"
#include "store/records.hpp"

namespace commeval::store {

static_assert(std::endian::native == std::endian::little, "Journals and HDF5 chunks are copied from memory as it is");

template <typename T, typename Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

/// Passes the members of a stored struct to an Encoder or a Decoder.
template <typename T, typename Codec>
void members(T& item, Codec& codec) {
  const auto field = [&](const char*, const char*, auto&& member) { codec(member); };
  if constexpr (Is<T, Setting>) {
    codec(item.name, item.value);
  } else if constexpr (Is<T, MeasureColumn>) {
    kMeasureFields(item, field);
  } else if constexpr (Is<T, Schema>) {
    codec(item.settings, item.measures, item.bins, item.communities);
  } else if constexpr (Is<T, Slot>) {
    codec(item.key, item.position, item.dataset, item.candidate);
  } else if constexpr (Is<T, Column>) {
    codec(item.name, item.description, item.role, item.values);
  } else if constexpr (Is<T, Table>) {
    codec(item.columns);
  } else if constexpr (Is<T, Layout>) {
    codec(item.schema, item.shard.index, item.shard.count, item.study, item.entries, item.datasets, item.slots,
          item.parameters);
  } else if constexpr (Is<T, DatasetRow>) {
    kDatasetFields(item, field);
  } else if constexpr (Is<T, Row>) {
    kLabelFields(item, field);
    kSourceFields(item, field);
    codec(item.values);
  } else {
    codec(item.value);  // Hex
  }
}

/// Appends values to a string of bytes.
class Encoder {
 public:
  explicit Encoder(std::string& bytes) : bytes_(bytes) {}

  void operator()(const auto&... items) { (put(items), ...); }

 private:
  template <typename T>
  void put(const T& item) {
    if constexpr (std::is_scalar_v<T>) {
      put_raw(&item, sizeof(T));
    } else {
      members(item, *this);
    }
  }

  template <typename T>
  void put(const std::vector<T>& items) {
    put(u64{items.size()});
    if constexpr (std::is_scalar_v<T>) {
      put_raw(items.data(), items.size() * sizeof(T));
    } else {
      for (const T& item : items) put(item);
    }
  }

  void put(const std::string& text) { put(std::string_view(text)); }

  void put(std::string_view text) {
    put(static_cast<u32>(text.size()));
    bytes_ += text;
  }

  void put(const Texts& texts) {
    put(u64{texts.size()});
    for (size_t i = 0; i < texts.size(); ++i) put(texts[i]);
  }

  void put(const Values& values) {
    put(static_cast<u8>(values.index()));
    std::visit([this](const auto& all) { this->put(all); }, values);
  }

  void put_raw(const void* data, size_t size) { bytes_.append(static_cast<const char*>(data), size); }

  std::string& bytes_;
};

/// Reads what an Encoder wrote. The bytes have passed a checksum; even so it never reads past their end.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : bytes_(bytes) {}

  void operator()(auto&... items) { (get(items), ...); }

  template <typename T>
  [[nodiscard]] T next() {
    T item{};
    get(item);
    return item;
  }

 private:
  template <typename T>
  void get(T& item) {
    if constexpr (std::is_scalar_v<T>) {
      std::memcpy(&item, take(sizeof(T)).data(), sizeof(T));
    } else {
      members(item, *this);
    }
  }

  template <typename T>
  void get(std::vector<T>& items) {
    const auto count = next<u64>();
    require(count);
    items.resize(count);
    if constexpr (std::is_scalar_v<T>) {
      if (count > 0) std::memcpy(items.data(), take(count * sizeof(T)).data(), count * sizeof(T));
    } else {
      for (T& item : items) get(item);
    }
  }

  void get(std::string& text) { text = take(next<u32>()); }

  void get(Texts& texts) {
    for (auto count = next<u64>(); count > 0; --count) texts.push_back(take(next<u32>()));
  }

  void get(Values& values) {
    const auto type = next<u8>();
    values = type == 0 ? Values(next<Integers>()) : type == 1 ? Values(next<Reals>()) : Values(next<Texts>());
  }

  void require(u64 size) const {
    if (size > bytes_.size()) throw Error("a journal record is malformed; --overwrite starts afresh");
  }

  std::string_view take(size_t size) {
    require(size);
    const std::string_view taken = bytes_.substr(0, size);
    bytes_.remove_prefix(size);
    return taken;
  }

  std::string_view bytes_;
};

}  // namespace commeval::store
