#!/usr/bin/env bash
# Joins the shards of an array. Arguments: SHARDS RESULTS, then options of `commeval merge`.
#SBATCH --job-name=commeval-merge
#SBATCH --output=commeval-%j.log
#SBATCH --nodes=1 --ntasks=1 --cpus-per-task=2 --mem=8G --time=00:30:00

# shellcheck source=jobs/common.sh
source "${COMMEVAL_JOBS:?start this job with the submit script beside it}/common.sh"
parts=()
for ((shard = 0; shard < $1; ++shard)); do parts+=("$(part_file "$2" "$shard" "$1")"); done
exec "$commeval" merge "${@:3}" --output "$2" -- "${parts[@]}"
