commeval_module(api USES distribute LINKS MPI::MPI_CXX)
