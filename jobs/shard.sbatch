#!/usr/bin/env bash
# Scores one shard of a study, as a task of an array. Arguments: SHARDS RESULTS, then those of `commeval score`.
#SBATCH --job-name=commeval-shard
#SBATCH --output=commeval-%A_%a.log
#SBATCH --nodes=1 --ntasks-per-node=1 --cpus-per-task=8 --mem=16G --time=01:00:00
#SBATCH --signal=B:USR1@120 --requeue --open-mode=append

# shellcheck source=jobs/common.sh
source "${COMMEVAL_JOBS:?start this job with the submit script beside it}/common.sh"
part=$(part_file "$2" "$SLURM_ARRAY_TASK_ID" "$1")
mkdir -p -- "${part%/*}"
run_stage score --shard "$SLURM_ARRAY_TASK_ID/$1" --output "$part" "${@:3}"
