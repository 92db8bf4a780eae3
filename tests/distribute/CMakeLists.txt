commeval_test(distribute USES distribute RANKS 2 3 7)
