#!/usr/bin/env bash
# Submits every kind of job, interrupts some, and compares each result with that of a plain run.
# Usage: with_cluster.sh jobs_test.sh COMMEVAL
set -euo pipefail
commeval=$1
submit=$(realpath "$(dirname "$0")/../../jobs/submit")
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT

# Every path holds what a shell would split, unquote or run.
data="it's \"my\" \$(touch injected) data"
mkdir "$top/a study" && cd "$top/a study"
export COMMEVAL_SITE=$top/site.sh
printf 'commeval=%q\nsbatch_options=(--partition=test --mem=1G)\n' "$commeval" >"$COMMEVAL_SITE"

fail() {
  tail -n 5 ./*.log
  squeue --Format=JobArrayID,State,Reason,EligibleTime
  echo "FAILED: $1"
  exit 1
}

await() {
  local deadline=$((SECONDS + 180))
  until "$@"; do
    ((SECONDS < deadline)) || fail "timed out on: $*"
    sleep 0.2
  done
}

job_has() { [[ $(scontrol --oneliner show job "$1") == *" $2 "* ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
scores() { "$commeval" show "$1" --format csv; }
scored_rows() { scores "$1" 2>/dev/null | grep -c ',ok,'; }
has_rows() { scored_rows "$1" >/dev/null; }

# Usage: expect_same RESULTS SCORE_ARGUMENT...
expect_same() {
  "$commeval" score "${@:2}" --overwrite -o plain.h5 &>plain.log || (($? == 1))
  scores plain.h5 >expected.csv
  scores "$1" | cmp - expected.csv || fail "$1 differs from a plain run"
  echo "$1 equals a plain run"
}

# Usage: expect_attribute RESULTS NAME VALUE
expect_attribute() { [[ $(h5dump --attribute="$2" "$1") == *"(0): $3"$'\n'* ]] || fail "$1 did not run with $2 = $3"; }

every_kind_of_job() {
  "$commeval" generate --candidates 7 -o "$data" >/dev/null
  local inputs=(--graph "$data/graph.txt" --truth "$data/truth.txt") detected
  local job=("${inputs[@]}" "$data/candidates/*")
  echo "1 2 broken:" | gzip | head -c 20 >broken.gz
  cat >"$data/study.toml" <<'END'
output = "single.h5"
[[dataset]]
graph = "graph.txt"
truth = "truth.txt"
candidates = ["candidates/{kind}-{number}.t*"]
END

  "$submit" single-node --config "$data/study.toml"
  "$submit" --cpus-per-task=2 multi-node "${job[@]}" --group-size 4 -o "$data/srun.h5"
  cat "$COMMEVAL_SITE" - <<<'launch() { exec mpirun "$@"; }' >mpirun.sh
  COMMEVAL_SITE=./mpirun.sh "$submit" --ntasks-per-node=1 --cpus-per-task=1 multi-node "${job[@]}" -o "$data/mpirun.h5"
  "$submit" --cpus-per-task=1 array 3 "$data/array.h5" "${job[@]}" broken.gz
  if hash commeval-detect; then
    detected=$("$submit" detect 2 "$data/graph.txt" --algorithms leiden --seeds 1-2 --resolutions 0.5,1 -o found \
      -- --truth "$data/truth.txt" -o "$data/detect.h5")
  else
    echo "SKIPPED the detector array: commeval-detect is not on the PATH"
  fi
  await queue_is_empty

  expect_same "$data/single.h5" --config "$data/study.toml"
  expect_attribute "$data/single.h5" threads 8
  expect_same "$data/srun.h5" "${job[@]}"
  expect_attribute "$data/srun.h5" ranks 4
  expect_attribute "$data/srun.h5" threads 2
  expect_same "$data/mpirun.h5" "${job[@]}"
  expect_attribute "$data/mpirun.h5" ranks 2
  expect_same "$data/array.h5" "${job[@]}" broken.gz
  if [[ ${detected-} ]]; then
    expect_same "$data/detect.h5" "${inputs[@]}" 'found/{algorithm}/resolution{resolution}_seed{seed}.txt'
    [[ $(scored_rows "$data/detect.h5") == 4 ]] || fail "the grid is not whole"
  fi
  [[ ! -e injected ]] || fail "a path was run as a command"
}

# Sends a job the warning that comes before its time limit, and checks that it continues where it stopped.
# Usage: interrupt JOB RESULTS
interrupt() {
  await has_rows "$2"
  scancel --batch --signal=USR1 "$1"
  await job_has "$1" JobState=PENDING
  local kept
  kept=$(scored_rows "$2")
  ((kept < 1000)) || fail "$1 was not interrupted"
  # This skips Slurm's two-minute delay. It refuses a job that restarts within the second in which it was stopped.
  sleep 2
  scontrol update JobId="$1" StartTime=now
  await job_has "$1" JobState=COMPLETED
  job_has "$1" Restarts=1 || fail "$1 was not requeued once"
  grep -q " $kept kept from earlier runs" "commeval-$1.log" || fail "$1 did not keep its first $kept candidates"
  echo "$1 continued after $kept candidates"
}

requeueing() {
  "$commeval" generate --scale 0.2 --candidates 1000 --covers 0 -o long >/dev/null
  local whole array job=(--graph long/graph.txt --truth long/truth.txt 'long/candidates/*')
  local two_ranks=("$submit" --nodes=2 --ntasks-per-node=1 --cpus-per-task=1)
  # Tiny messages within one group slow the first attempt, so that the signal finds it at work.
  cat >slowly <<END
#!/usr/bin/env bash
[[ \$1 != score || \$SLURM_RESTART_COUNT ]] || COMMEVAL_MESSAGE_CAP=64 exec ${commeval@Q} "\$@" --group-size 2
exec ${commeval@Q} "\$@"
END
  chmod +x slowly
  echo "commeval=./slowly" >>"$COMMEVAL_SITE"

  whole=$("${two_ranks[@]}" multi-node "${job[@]}" --overwrite -o requeued.h5)
  array=$("${two_ranks[@]}" array 1 merged.h5 "${job[@]}")
  interrupt "$whole" requeued.h5 &
  interrupt "${array%%$'\n'*}_0" merged.h5.parts/0-of-1.h5
  wait $!
  await queue_is_empty
  expect_same requeued.h5 "${job[@]}"
  expect_same merged.h5 "${job[@]}"
}

every_kind_of_job
requeueing
