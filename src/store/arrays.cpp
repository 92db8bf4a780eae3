#include "store/arrays.hpp"

#include <isa-l/igzip_lib.h>

#include <cstring>
#include <memory>
#include <numeric>

namespace commeval::store::h5 {
namespace {

constexpr size_t kSmallArrayBytes = size_t{1} << 15;
constexpr size_t kChunkBytes = size_t{1} << 17;
constexpr size_t kBatchBytes = size_t{1} << 21;

size_t row_size(hid_t type, const Shape& shape) {
  const auto lock = lock_hdf5();
  return std::accumulate(shape.begin() + 1, shape.end(), H5Tget_size(type), std::multiplies<size_t>());
}

size_t rows_in(size_t bytes, size_t row_bytes) { return std::max<size_t>(1, bytes / std::max<size_t>(1, row_bytes)); }

size_t divide_up(size_t count, size_t step) { return (count + step - 1) / step; }

Shape starting_at(size_t row, size_t axes) {
  Shape offset(axes);
  offset.at(0) = row;
  return offset;
}

Id create_dataset(hid_t group, const std::string& name, hid_t type, Shape shape, size_t chunk_rows) {
  const Id space = make_space(shape);
  const Id creation(call(H5Pcreate, H5P_DATASET_CREATE));
  call(H5Pset_obj_track_times, creation, false);
  if (chunk_rows > 0) {
    shape[0] = chunk_rows;
    call(H5Pset_chunk, creation, static_cast<int>(shape.size()), shape.data());
    call(H5Pset_deflate, creation, 1);
  } else if (shape[0] > 0) {
    // Inside the object's header, the values come under its checksum.
    call(H5Pset_layout, creation, H5D_COMPACT);
  }
  return Id(call(H5Dcreate2, group, name.c_str(), type, space, H5P_DEFAULT, creation, H5P_DEFAULT));
}

u8* as_u8(char* bytes) { return reinterpret_cast<u8*>(bytes); }

void deflate(std::span<char> chunk, Buffer<char>& out) {
  thread_local std::vector<u8> scratch(ISAL_DEF_LVL1_DEFAULT);
  thread_local const auto stream = std::make_unique<isal_zstream>();
  out.resize(chunk.size() + chunk.size() / 8 + 1024);
  isal_deflate_stateless_init(stream.get());
  stream->level = 1;
  stream->level_buf = scratch.data();
  stream->level_buf_size = static_cast<u32>(scratch.size());
  stream->gzip_flag = IGZIP_ZLIB;
  stream->end_of_stream = 1;
  stream->next_in = as_u8(chunk.data());
  stream->avail_in = static_cast<u32>(chunk.size());
  stream->next_out = as_u8(out.data());
  stream->avail_out = static_cast<u32>(out.size());
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw Failure("a chunk could not be compressed");
  out.resize(stream->total_out);
}

void inflate(std::span<char> deflated, std::span<char> chunk) {
  thread_local const auto state = std::make_unique<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = ISAL_ZLIB;
  state->next_in = as_u8(deflated.data());
  state->avail_in = static_cast<u32>(deflated.size());
  state->next_out = as_u8(chunk.data());
  state->avail_out = static_cast<u32>(chunk.size());
  if (isal_inflate_stateless(state.get()) != ISAL_DECOMP_OK || state->avail_out != 0) {
    throw Failure("a compressed chunk is damaged");
  }
}

/// The rows of a chunk, if chunks are whole rows of `type` that were only deflated. A repacked file may differ.
size_t plain_chunk_rows(hid_t dataset, hid_t type, const Shape& shape) {
  const Id creation(call(H5Dget_create_plist, dataset));
  if (call(H5Pget_nfilters, creation) != 1 || call(H5Tequal, Id(call(H5Dget_type, dataset)), type) == 0) return 0;
  if (call(H5Pget_filter2, creation, 0, nullptr, nullptr, nullptr, 0, nullptr, nullptr) != H5Z_FILTER_DEFLATE) return 0;
  Shape chunk(shape.size());
  call(H5Pget_chunk, creation, static_cast<int>(chunk.size()), chunk.data());
  return std::equal(chunk.begin() + 1, chunk.end(), shape.begin() + 1) ? chunk[0] : 0;
}

}  // namespace

Shape shape_of(hid_t dataset) {
  const Id space(call(H5Dget_space, dataset));
  Shape shape(static_cast<size_t>(call(H5Sget_simple_extent_ndims, space)));
  if (shape.empty()) throw Failure("a single value stands where an array should");
  call(H5Sget_simple_extent_dims, space, shape.data(), nullptr);
  return shape;
}

Id select_rows(const Shape& shape, Range rows) {
  Shape count = shape;
  count[0] = rows.size();
  Id space = make_space(shape);
  call(H5Sselect_hyperslab, space, H5S_SELECT_SET, starting_at(rows.begin, shape.size()).data(), nullptr, count.data(),
       nullptr);
  return space;
}

ArrayWriter::ArrayWriter(hid_t group, const std::string& name, hid_t type, const Shape& shape)
    : row_bytes_(row_size(type, shape)),
      rows_(shape[0]),
      chunk_rows_(rows_ * row_bytes_ <= kSmallArrayBytes ? 0 : std::min(rows_, rows_in(kChunkBytes, row_bytes_))),
      dataset_(create_dataset(group, name, type, shape, chunk_rows_)),
      capacity_(rows_ * row_bytes_) {
  if (chunk_rows_ == 0) return;
  const size_t chunk_bytes = chunk_rows_ * row_bytes_;
  deflated_.resize(std::min(divide_up(rows_, chunk_rows_), rows_in(kBatchBytes, chunk_bytes)));
  capacity_ = deflated_.size() * chunk_bytes;
  pending_.reserve(capacity_);
}

std::span<char> ArrayWriter::next(size_t rows) {
  if (flushed_rows_ + pending_.size() / row_bytes_ + rows > rows_) throw Failure("an array was given too many rows");
  if (pending_.size() == capacity_) flush();
  const size_t used = pending_.size();
  pending_.resize(std::min(capacity_, used + rows * row_bytes_));
  std::fill(pending_.begin() + used, pending_.end(), '\0');
  return pending_.span().subspan(used);
}

void ArrayWriter::append(std::span<const std::byte> rows) {
  while (!rows.empty()) {
    const std::span<char> room = next(rows.size() / row_bytes_);
    std::memcpy(room.data(), rows.data(), room.size());
    rows = rows.subspan(room.size());
  }
}

void ArrayWriter::close() {
  if (!pending_.empty()) flush();
  if (flushed_rows_ != rows_) throw Failure("an array was given too few rows");
  dataset_.close();
}

void ArrayWriter::flush() {
  const size_t rows = pending_.size() / row_bytes_;
  if (chunk_rows_ > 0) {
    write_chunks();
  } else {
    call(H5Dwrite, dataset_, Id(call(H5Dget_type, dataset_)), H5S_ALL, H5S_ALL, H5P_DEFAULT, pending_.data());
  }
  flushed_rows_ += rows;
  pending_.clear();
}

void ArrayWriter::write_chunks() {
  const size_t chunk_bytes = chunk_rows_ * row_bytes_;
  const size_t used = pending_.size();
  const size_t chunks = divide_up(used, chunk_bytes);
  pending_.resize(chunks * chunk_bytes);
  std::fill(pending_.begin() + used, pending_.end(), '\0');
  parallel_for(chunks, [&](size_t i) { deflate(pending_.span().subspan(i * chunk_bytes, chunk_bytes), deflated_[i]); });
  for (size_t i = 0; i < chunks; ++i) {
    const Shape offset = starting_at(flushed_rows_ + i * chunk_rows_, H5S_MAX_RANK);
    call(H5Dwrite_chunk, dataset_, H5P_DEFAULT, 0, offset.data(), deflated_[i].size(), deflated_[i].data());
  }
}

ArrayReader::ArrayReader(Id dataset, hid_t type)
    : dataset_(std::move(dataset)),
      type_(call(H5Tcopy, type)),
      shape_(shape_of(dataset_)),
      row_bytes_(row_size(type, shape_)),
      chunk_rows_(plain_chunk_rows(dataset_, type, shape_)) {}

std::span<const char> ArrayReader::view(Range rows) {
  if (rows.begin >= rows.end || rows.end > shape_[0]) throw Failure("an array is shorter than the others");
  if (rows.begin < window_.begin || rows.begin >= window_.end) {
    const size_t step = chunk_rows_ > 0 ? chunk_rows_ : rows_in(kChunkBytes, row_bytes_);
    const size_t first = rows.begin / step * step;
    const size_t steps = std::min(divide_up(rows.end - first, step), rows_in(kBatchBytes, step * row_bytes_));
    window_ = {first, std::min<size_t>(first + steps * step, shape_[0])};
    bytes_.resize(steps * step * row_bytes_);
    if (chunk_rows_ > 0) {
      inflate_window();
    } else {
      read_window();
    }
  }
  return bytes_.span().subspan((rows.begin - window_.begin) * row_bytes_,
                               (std::min(rows.end, window_.end) - rows.begin) * row_bytes_);
}

void ArrayReader::read(Range rows, void* out) {
  for (auto* next = static_cast<char*>(out); rows.size() > 0;) {
    const std::span<const char> some = view(rows);
    next = std::ranges::copy(some, next).out;
    rows.begin += some.size() / row_bytes_;
  }
}

void ArrayReader::inflate_window() {
  const size_t chunk_bytes = chunk_rows_ * row_bytes_;
  std::vector<std::string> deflated(divide_up(window_.size(), chunk_rows_));
  for (size_t i = 0; i < deflated.size(); ++i) {
    const Shape offset = starting_at(window_.begin + i * chunk_rows_, shape_.size());
    hsize_t size = 0;
    u32 skipped_filters = 0;
    call(H5Dget_chunk_storage_size, dataset_, offset.data(), &size);
    deflated[i].resize(size);
    call(H5Dread_chunk, dataset_, H5P_DEFAULT, offset.data(), &skipped_filters, deflated[i].data());
    if (skipped_filters != 0) return read_window();
  }
  parallel_for(deflated.size(),
               [&](size_t i) { inflate(deflated[i], bytes_.span().subspan(i * chunk_bytes, chunk_bytes)); });
}

void ArrayReader::read_window() {
  Shape count = shape_;
  count[0] = window_.size();
  call(H5Dread, dataset_, type_, make_space(count), select_rows(shape_, window_), H5P_DEFAULT, bytes_.data());
}

}  // namespace commeval::store::h5
