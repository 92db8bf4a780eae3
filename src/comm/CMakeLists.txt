commeval_module(comm USES core LINKS MPI::MPI_CXX)
