"""Times commeval beside its peers. Started by tools/benchmark."""
