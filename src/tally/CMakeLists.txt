commeval_module(tally USES model)
