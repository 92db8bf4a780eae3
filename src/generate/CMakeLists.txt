commeval_module(generate USES model comm)
