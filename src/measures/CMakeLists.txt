commeval_module(measures USES model)
