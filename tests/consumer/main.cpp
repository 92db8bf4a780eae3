// Scores two triangles as a detector would: from memory, on a communicator of its own.

#include <cmath>
#include <commeval/api/evaluator.hpp>
#include <cstdio>

namespace {

using Ids = std::vector<std::uint64_t>;

/// This rank's turn of the values.
Ids share(const Ids& all, MPI_Comm ranks) {
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(ranks, &rank);
  MPI_Comm_size(ranks, &size);
  Ids mine;
  for (auto i = static_cast<size_t>(rank); i < all.size(); i += static_cast<size_t>(size)) mine.push_back(all[i]);
  return mine;
}

bool scores_are_right(MPI_Comm ranks) {
  namespace api = commeval::api;
  const Ids from = share({1, 2, 3, 4, 5, 6, 3}, ranks);
  const Ids to = share({2, 3, 1, 5, 6, 4, 4}, ranks);
  const Ids nodes = share({1, 2, 3, 4, 5, 6}, ranks);
  const Ids labels = share({0, 0, 0, 1, 1, 1}, ranks);
  const api::Evaluator evaluator(ranks, api::Graph{from, to}, api::Communities{nodes, labels});
  const api::Scores scores = evaluator.score({nodes, labels});
  std::printf("modularity %.6f, nf1 %.6f\n", scores["modularity"], scores["nf1"]);
  return std::abs(scores["modularity"] - 5.0 / 14) < 1e-15 && scores["nf1"] == 1;
}

}  // namespace

int main(int argc, char** argv) {
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, 0, &half);
  const bool right = scores_are_right(half);
  MPI_Comm_free(&half);
  MPI_Finalize();
  return right ? 0 : 1;
}
