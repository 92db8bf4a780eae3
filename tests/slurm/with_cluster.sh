#!/usr/bin/env bash
# Runs a command beside a throw-away Slurm cluster of two nodes. Exits with 77 where that cannot be done.
# Usage: with_cluster.sh COMMAND...
#
# Slurm listens on every address, so the cluster lives in network and process namespaces of its own. Whatever is left
# in them ends with the command.
set -euo pipefail
PATH=$PATH:/usr/sbin

skip() {
  echo "SKIPPED: $1"
  exit 77
}

if (($$ != 1)) || [[ ${1-} != --inside ]]; then
  hash slurmctld slurmd sbatch munged ip || skip "Slurm is not installed; tools/test --all installs it"
  isolate=(unshare --net --pid --fork --mount-proc --kill-child)
  ((EUID == 0)) || isolate=(sudo --non-interactive --preserve-env env "PATH=$PATH" "${isolate[@]}")
  "${isolate[@]}" true || skip "namespaces are not allowed here"
  exec "${isolate[@]}" "$0" --inside "$@"
fi
shift

await() {
  until "$@"; do
    ((SECONDS < 60)) || { tail "$folder"/*.log && exit 1; }
    sleep 0.1
  done
}

nodes_are_idle() { [[ $(sinfo --noheader --states=idle --format=%D) == 2 ]]; }

folder=$(mktemp -d)
trap 'kill $(jobs -pr) || true; wait; rm -rf "$folder"' EXIT
chmod 755 "$folder"
mkdir "$folder"/{state,n1,n2}
export SLURM_CONF=$folder/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$folder/munge.sock
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/%n
TmpFS=$folder/%n
SlurmctldPidFile=$folder/controller.pid
SlurmdPidFile=$folder/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
MailProg=/bin/true
KillWait=5
NodeName=DEFAULT CPUs=32 RealMemory=64000
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=16821
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=16822
PartitionName=test Nodes=ALL Default=YES MaxTime=INFINITE State=UP
END

# Slurm resolves no names on a machine that has only a loopback device.
ip link set lo up
ip link add near type veth peer name far
ip address add 192.0.2.1/24 dev near
ip link set near up
ip link set far up

mungekey --create --keyfile="$folder/munge.key"
munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.sock" \
  --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed" &>"$folder/munge.log" &
await test -S "$folder/munge.sock"
slurmctld -D -c &>"$folder/controller.log" &
for node in n1 n2; do
  # Open MPI's shared memory needs the nodes to have different host names.
  unshare --uts bash -c "echo $node >/proc/sys/kernel/hostname && exec slurmd -D -N $node" &>"$folder/$node.log" &
done
await nodes_are_idle

"$@"
