#!/usr/bin/env bash
# Unpacks the CPack archive elsewhere, runs the main job from it, and builds and runs a project that uses its library.
# Usage: package_test.sh BUILD_FOLDER MPIEXEC [OPTION_FOR_THAT_PROJECT...]
set -euxo pipefail
build=$1 mpiexec=$2
consumer=$(realpath "$(dirname "$0")/../consumer")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

cpack --config "$build/CPackConfig.cmake" -B archive
prefix="$folder/moved here"
mkdir "$prefix"
tar -xzf archive/commeval-*.tar.gz --strip-components=1 -C "$prefix"
rm -r archive
if grep -rF "$build" "$prefix"/lib*/ --include='*.cmake' || ldd "$prefix/bin/commeval" | grep -F "$build"; then exit 1; fi

PATH=$prefix/bin:$PATH
commeval generate --candidates 3 --covers 1 -o data
"$mpiexec" -n 3 commeval score --graph data/graph.txt --truth data/truth.txt data/candidates/* -o results.h5
[[ $(commeval show results.h5 --format csv | grep -c ',ok,') == 4 ]]

commeval man | cmp - "$prefix/share/man/man1/commeval.1"
bash -c 'source "$0" && complete -p commeval' "$prefix/share/bash-completion/completions/commeval"
"$prefix/share/commeval/jobs/submit" --help
ls "$prefix"/share/commeval/configs/*.toml

cmake -S "$consumer" -B consumer -DCMAKE_PREFIX_PATH="$prefix" "${@:3}"
cmake --build consumer
"$mpiexec" -n 3 consumer/consumer
