#!/usr/bin/env bash
# Submits every kind of job, interrupts one, and compares each result with that of a plain run.
# Usage: with_cluster.sh jobs_test.sh COMMEVAL
set -euo pipefail
commeval=$1
submit=$(realpath "$(dirname "$0")/../../jobs/submit")
top=$(mktemp -d)
trap '(($? == 0)) || tail -n 20 ./*.log; rm -rf "$top"' EXIT

# Every path holds what a shell would split, unquote or run.
data="it's \"my\" \$(touch injected) data"
mkdir "$top/a study" && cd "$top/a study"
export COMMEVAL_SITE=$top/site.sh
printf 'commeval=%q\nsbatch_options=(--partition=test)\n' "$commeval" >"$COMMEVAL_SITE"

fail() {
  echo "FAILED: $1"
  exit 1
}

await() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || fail "timed out on: $*"
    sleep 0.05
  done
}

job_has() { [[ $(scontrol --oneliner show job "$1") == *" $2 "* ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
scores() { "$commeval" show "$1" --format csv; }

# Usage: expect_same RESULTS SCORE_ARGUMENT...
expect_same() {
  "$commeval" score "${@:2}" --overwrite -o plain.h5 &>plain.log || (($? == 1))
  scores plain.h5 >expected.csv
  scores "$1" | cmp - expected.csv || fail "$1 differs from a plain run"
  echo "$1 equals a plain run"
}

"$commeval" generate --candidates 7 -o "$data"
inputs=(--graph "$data/graph.txt" --truth "$data/truth.txt")
job=("${inputs[@]}" "$data/candidates/*")
echo "1 2 broken:" | gzip | head -c 20 >broken.gz

"$submit" single-node "${job[@]}" -o "$data/single.h5"
"$submit" multi-node "${job[@]}" --group-size 4 -o "$data/multi.h5"
"$submit" array 3 "$data/array.h5" "${job[@]}" broken.gz
if hash commeval-detect; then
  detected=$("$submit" detect 2 "$data/graph.txt" --algorithms leiden --seeds 1-2 --resolutions 0.5,1 -o found \
    -- --truth "$data/truth.txt" -o "$data/detect.h5")
else
  echo "SKIPPED the detector array: commeval-detect is not on the PATH"
fi
await queue_is_empty

expect_same "$data/single.h5" "${job[@]}"
expect_same "$data/multi.h5" "${job[@]}"
expect_same "$data/array.h5" "${job[@]}" broken.gz
if [[ ${detected-} ]]; then
  expect_same "$data/detect.h5" "${inputs[@]}" 'found/{algorithm}/resolution{resolution}_seed{seed}.txt'
  [[ $(scores "$data/detect.h5" | grep -c ',ok,') == 4 ]] || fail "the grid is not whole"
fi

# The warning before the time limit. Tiny messages slow the first attempt, so that the signal finds it at work.
cat >>"$COMMEVAL_SITE" <<'END'
[[ ${SLURM_RESTART_COUNT-} ]] || export COMMEVAL_MESSAGE_CAP=64
END
"$commeval" generate --scale 0.2 --candidates 600 --covers 0 -o long
job=(--graph long/graph.txt --truth long/truth.txt 'long/candidates/*')
id=$("$submit" --ntasks-per-node=1 --cpus-per-task=1 multi-node "${job[@]}" --group-size 2 -o requeued.h5)
has_rows() { scores requeued.h5 2>/dev/null | grep ',ok,' >/dev/null; }
await has_rows
scancel --batch --signal=USR1 "$id"
await job_has "$id" JobState=PENDING
kept=$(scores requeued.h5 | grep -c ',ok,')
((kept < 600)) || fail "the job was not interrupted"
scontrol update JobId="$id" StartTime=now
await queue_is_empty
job_has "$id" Restarts=1 || fail "the job was not requeued"
job_has "$id" JobState=COMPLETED || fail "the requeued job did not complete"
echo "Interrupted after $kept candidates"
expect_same requeued.h5 "${job[@]}"

[[ ! -e injected ]] || fail "a path was run as a command"
