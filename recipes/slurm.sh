#!/usr/bin/env bash
# Marks a class as a Slurm job array, and merges the shards when they have all ended.
#
#   recipes/slurm.sh SHARDS SUITE CLASS OUT [FLAGS FOR `playmark report`]...
#
# Every node needs playmark on its PATH, and the three paths on a shared disk. Choose the partition,
# account and time limit with SBATCH_PARTITION and the like. It prints the id of the merging job.
set -euo pipefail
shards=$1 suite=$2 class=$3 out=$4
shift 4

parts=()
for ((index = 1; index <= shards; index++)); do
    parts+=("$out/shards/$index")
    # If this shard dies, the merge must not find what an earlier run left.
    rm -f "$out/shards/$index/results.json"
done
mkdir -p "$out/shards"

array=$(sbatch --parsable --job-name playmark --array "1-$shards" --cpus-per-task "${CPUS:-4}" \
    --output "$out/shards/%a.log" /dev/stdin "$shards" "$suite" "$class" "$out" <<'JOB'
#!/bin/sh
exec playmark grade "$2" "$3" --shard "$SLURM_ARRAY_TASK_ID/$1" -j "$SLURM_CPUS_PER_TASK" \
    --out "$4/shards/$SLURM_ARRAY_TASK_ID" --cache "$4/cache"
JOB
)

# A shard ends with 1 if a submission needs a person, so this follows any ending. It refuses a missing shard.
sbatch --parsable --job-name playmark-merge --dependency "afterany:${array%%;*}" \
    --output "$out/shards/merge.log" /dev/stdin "${parts[@]}" --out "$out" "$@" <<'JOB'
#!/bin/sh
exec playmark report "$@"
JOB
