# shellcheck shell=bash disable=SC2034
# Everything that differs from one cluster to the next. To change it without editing this file, put your own values
# in ~/.config/commeval/site.sh, or in the file that COMMEVAL_SITE names.

# Given to every sbatch call, such as (--account=my-project --partition=compute --qos=normal).
sbatch_options=()

# The programs: names on the PATH, or absolute paths.
commeval="commeval"
commeval_detect="commeval-detect"

# A job that still has work left after this many time limits ends instead of going back to the queue.
max_requeues=20

# Runs before each job.
load_software() {
  : # module load gcc openmpi hdf5
}

# Starts the ranks, each bound to cores of its own. `srun --mpi=list` shows the choices for --mpi. With mpirun:
#   exec mpirun --map-by "slot:PE=$SLURM_CPUS_PER_TASK" --bind-to core "$@"
launch() {
  exec srun --mpi=pmix --cpus-per-task="$SLURM_CPUS_PER_TASK" --cpu-bind=cores "$@"
}
