# shellcheck shell=bash
# What `submit` and the job scripts share. Slurm runs a copy of each script, which finds this file by COMMEVAL_JOBS.

# shellcheck source=jobs/site.sh
source "$COMMEVAL_JOBS/site.sh"
own_site=${XDG_CONFIG_HOME:-$HOME/.config}/commeval/site.sh
if [[ ${COMMEVAL_SITE-} || -f $own_site ]]; then
  # shellcheck disable=SC1090
  source "${COMMEVAL_SITE:-$own_site}" || exit 2
fi
load_software || exit 2
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}

# Becomes `commeval score`, on all the job's tasks. A job that is back from the queue continues despite --overwrite.
score() {
  local word command=("$commeval" score)
  for word; do
    [[ $word == --overwrite && ${SLURM_RESTART_COUNT:-0} != 0 ]] || command+=("$word")
  done
  if ((${SLURM_NTASKS:-1} > 1)); then launch "${command[@]}"; else exec "${command[@]}"; fi
}

# Runs a command that continues where it was stopped, and returns its status. Slurm sends this shell USR1 shortly
# before the time limit; the command is then told to stop, and the job goes back to the queue.
run_resumable() {
  local child status warned=
  "$@" &
  child=$!
  trap 'warned=1; kill -USR1 "$child"' USR1
  trap 'kill -TERM "$child"' TERM
  # A trapped signal ends `wait` early, and the last call repeats the status.
  until wait "$child" || ! kill -0 "$child" 2>/dev/null; do :; done
  wait "$child"
  status=$?
  [[ $warned ]] && ((status > 2)) || return $status
  if ((${SLURM_RESTART_COUNT:-0} >= max_requeues)); then
    echo "Out of time after $max_requeues requeues; submit the same command to continue." >&2
  else
    echo "Out of time; going back to the queue." >&2
    scontrol requeue "${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}"
  fi
  return 75
}

# As run_resumable, for a job that another waits for. Status 1 means that some items failed and the rest are done,
# which should not hold up the next job: that one reports them.
run_stage() { run_resumable "$@" || (($? == 1)); }

# Usage: part_file RESULTS SHARD SHARDS
part_file() { echo "$1.parts/$2-of-$3.h5"; }
