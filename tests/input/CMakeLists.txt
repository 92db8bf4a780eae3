commeval_test(input USES input distribute LINKS HDF5::HDF5 RANKS 3 7)
