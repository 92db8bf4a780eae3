#!/usr/bin/env bash
# Checks the direction of includes, and that MPI stays within its module.
# Usage: includes_test.sh SOURCE_FOLDER
set -euo pipefail

declare -A level=(
  [core]=0 [model]=1 [comm]=1 [input]=2 [tally]=2 [measures]=2 [store]=2
  [distribute]=3 [results]=3 [generate]=3 [study]=4 [api]=4 [cli]=5
)

module_of() {
  local path=${1#include/}
  path=${path#commeval/}
  path=${path#src/}
  echo "${path%%/*}"
}

# Prints why FILE may not include HEADER, if it may not.
objection() {
  local file=$1 header=$2 from to
  from=$(module_of "$file") to=$(module_of "$header")
  if [[ $header == mpi.h ]]; then
    [[ $from == comm || $from == api ]] || echo "only comm, and api for its MPI_Comm, may include mpi.h"
  elif [[ ! -v level[$from] || ! -v level[$to] ]]; then
    echo "a file or header outside the known modules"
  elif [[ $header != commeval/* && ($from != "$to" || $file == include/*) ]]; then
    echo "a private header"
  elif [[ $from != "$to" ]] && ((level[$to] >= level[$from])); then
    echo "$to is not below $from"
  fi
}

for bad in "src/core/a.cpp commeval/model/b.hpp" "src/input/a.cpp commeval/tally/b.hpp" "src/cli/a.cpp input/b.hpp" \
  "include/commeval/input/a.hpp input/b.hpp" "src/study/a.cpp mpi.h" "src/new/a.cpp commeval/core/b.hpp"; do
  [[ $(objection "${bad% *}" "${bad#* }") ]] || { echo "the rules let this through: $bad" && exit 1; }
done

cd "$1"
includes=0 faults=0
while IFS=: read -r file line header; do
  includes=$((includes + 1))
  reason=$(objection "$file" "$header")
  [[ -z $reason ]] || { echo "$file:$line: $header: $reason" && faults=$((faults + 1)); }
done < <(grep -rnE '^\s*#\s*include\s*("|<mpi\.h>|<commeval/)' include src | sed -E 's/\s*#\s*include\s*["<]([^">]*).*/\1/')
echo "$includes includes, $faults against the rules"
((includes > 0 && faults == 0))
