#include "commeval/comm/communicator.hpp"

#include <mpi.h>

#include <chrono>
#include <numeric>
#include <thread>

#include "commeval/core/error.hpp"

namespace commeval::comm {
namespace {

size_t message_cap = size_t{1} << 28;
u64 sent_total = 0;

/// The piece of `values` that round `round` carries, if `cap` fit in a message.
template <typename T>
std::span<T> piece(std::span<T> values, size_t round, size_t cap) {
  const size_t begin = std::min(values.size(), round * cap);
  return values.subspan(begin, std::min(cap, values.size() - begin));
}

template <typename T>
int count_of(std::span<T> values) {
  return static_cast<int>(values.size());
}

template <typename T>
void reduce_each(MPI_Comm comm, std::span<T> values, MPI_Datatype type, MPI_Op operation) {
  const size_t cap = std::max<size_t>(message_cap / sizeof(T), 1);
  for (size_t round = 0; round * cap < values.size(); ++round) {
    const auto part = piece(values, round, cap);
    MPI_Allreduce(MPI_IN_PLACE, part.data(), count_of(part), type, operation, comm);
  }
  sent_total += values.size_bytes();
}

}  // namespace

void set_message_cap(size_t bytes) { message_cap = std::clamp<size_t>(bytes, 1, size_t{1} << 30); }

u64 bytes_sent() { return sent_total; }

struct Communicator::Handle {
  MPI_Comm comm = MPI_COMM_NULL;

  Handle() = default;
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    int finished = 0;
    MPI_Finalized(&finished);
    if (finished == 0 && comm != MPI_COMM_NULL) MPI_Comm_free(&comm);
  }
};

Communicator::Communicator(std::shared_ptr<const Handle> handle) {
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(handle->comm, &rank);
  MPI_Comm_size(handle->comm, &size);
  rank_ = static_cast<size_t>(rank);
  size_ = static_cast<size_t>(size);
  if (size_ > 1) handle_ = std::move(handle);
}

Communicator Communicator::duplicate(int fortran_handle) {
  auto handle = std::make_shared<Handle>();
  MPI_Comm_dup(MPI_Comm_f2c(fortran_handle), &handle->comm);
  MPI_Comm_set_errhandler(handle->comm, MPI_ERRORS_ARE_FATAL);
  return Communicator(std::move(handle));
}

Communicator Communicator::split(size_t colour) const {
  if (size_ == 1) return {};
  auto handle = std::make_shared<Handle>();
  MPI_Comm_split(handle_->comm, static_cast<int>(colour), 0, &handle->comm);
  return Communicator(std::move(handle));
}

Communicator Communicator::split_by_node() const {
  if (size_ == 1) return {};
  auto handle = std::make_shared<Handle>();
  MPI_Comm_split_type(handle_->comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &handle->comm);
  return Communicator(std::move(handle));
}

void Communicator::barrier() const {
  if (size_ == 1) return;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibarrier(handle_->comm, &request);
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0;) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

void Communicator::agree(const std::function<void()>& local) const {
  std::string message;
  size_t failed_rank = rank_;
  try {
    local();
    failed_rank = size_;
  } catch (const std::bad_alloc&) {
    message = "out of memory";
  } catch (const std::exception& failure) {
    message = failure.what();
  }
  failed_rank = min(failed_rank);
  if (failed_rank == size_) return;
  size_t length = message.size();
  broadcast_value(length, failed_rank);
  message.resize(length);
  broadcast_bytes(std::as_writable_bytes(std::span(message)), failed_rank);
  throw Error(message);
}

void Communicator::transfer(std::span<const std::span<const std::byte>> outgoing,
                            std::span<const std::span<std::byte>> incoming) const {
  std::ranges::copy(outgoing[rank_], incoming[rank_].begin());
  std::vector<MPI_Request> requests;
  for (size_t round = 0; round == 0 || !requests.empty(); ++round) {
    requests.clear();
    for (size_t step = 1; step < size_; ++step) {
      const size_t sender = (rank_ + size_ - step) % size_;
      const size_t receiver = (rank_ + step) % size_;
      if (const auto in = piece(incoming[sender], round, message_cap); !in.empty()) {
        MPI_Irecv(in.data(), count_of(in), MPI_BYTE, static_cast<int>(sender), 0, handle_->comm,
                  &requests.emplace_back());
      }
      if (const auto out = piece(outgoing[receiver], round, message_cap); !out.empty()) {
        MPI_Isend(out.data(), count_of(out), MPI_BYTE, static_cast<int>(receiver), 0, handle_->comm,
                  &requests.emplace_back());
        sent_total += out.size();
      }
    }
    if (!requests.empty()) MPI_Waitall(count_of(std::span(requests)), requests.data(), MPI_STATUSES_IGNORE);
  }
}

u64 Communicator::sum_before(u64 mine) const {
  const Buffer<u64> all = all_gather(mine);
  return std::accumulate(all.begin(), all.begin() + rank_, u64{0});
}

void Communicator::sum_each(std::span<u64> values) const {
  if (size_ > 1) reduce_each(handle_->comm, values, MPI_UINT64_T, MPI_SUM);
}

void Communicator::unite_each(std::span<u32> values) const {
  if (size_ > 1) reduce_each(handle_->comm, values, MPI_UINT32_T, MPI_BOR);
}

std::vector<u64> Communicator::exchange_counts(const std::vector<u64>& outgoing) const {
  if (size_ == 1) return outgoing;
  std::vector<u64> incoming(size_);
  MPI_Alltoall(outgoing.data(), 1, MPI_UINT64_T, incoming.data(), 1, MPI_UINT64_T, handle_->comm);
  return incoming;
}

void Communicator::all_gather_bytes(std::span<const std::byte> mine, std::span<std::byte> all) const {
  if (size_ == 1) {
    std::ranges::copy(mine, all.begin());
    return;
  }
  MPI_Allgather(mine.data(), count_of(mine), MPI_BYTE, all.data(), count_of(mine), MPI_BYTE, handle_->comm);
}

void Communicator::broadcast_bytes(std::span<std::byte> bytes, size_t root) const {
  if (size_ == 1) return;
  for (size_t round = 0; round * message_cap < bytes.size(); ++round) {
    const auto part = piece(bytes, round, message_cap);
    MPI_Bcast(part.data(), count_of(part), MPI_BYTE, static_cast<int>(root), handle_->comm);
  }
  if (rank_ == root) sent_total += bytes.size();
}

}  // namespace commeval::comm
