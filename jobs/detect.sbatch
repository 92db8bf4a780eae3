#!/usr/bin/env bash
# Runs one share of a grid of detectors, as a task of an array. Arguments: SHARDS, then those of `commeval-detect`.
#SBATCH --job-name=commeval-detect
#SBATCH --output=commeval-%A_%a.log
#SBATCH --nodes=1 --ntasks=1 --cpus-per-task=1 --mem=8G --time=04:00:00
#SBATCH --signal=B:USR1@120 --requeue --open-mode=append

# shellcheck source=jobs/common.sh
source "${COMMEVAL_JOBS:?start this job with the submit script beside it}/common.sh"
run_stage "$commeval_detect" --shard "$SLURM_ARRAY_TASK_ID/$1" "${@:2}"
