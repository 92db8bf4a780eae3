#!/usr/bin/env bash
# Scores on several nodes, with threaded ranks. Ask for one rank for each socket or NUMA domain, with all its cores.
# Arguments: those of `commeval score`.
#SBATCH --job-name=commeval-score
#SBATCH --output=commeval-%j.log
#SBATCH --nodes=2 --ntasks-per-node=2 --cpus-per-task=8 --mem=16G --time=01:00:00
#SBATCH --signal=B:USR1@120 --requeue --open-mode=append

# shellcheck source=jobs/common.sh
source "${COMMEVAL_JOBS:?start this job with the submit script beside it}/common.sh"
run_resumable score "$@"
