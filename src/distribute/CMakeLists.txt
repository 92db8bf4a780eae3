commeval_module(distribute USES comm tally measures)
