#!/bin/sh
# One shard of a campaign for each task of a Slurm job array. The array must start at 0:
#
#   job=$(sbatch --parsable --array=0-15 contrib/slurm-campaign.sh shards shaders/ --time 1h)
#   sbatch --dependency=afterany:$job --wrap 'spirv-fuzz merge shards/* --out run'
#
# The first argument is a folder that all nodes see. The others go to `spirv-fuzz campaign`.
# A task that is requeued continues its shard from where it was killed. So does one that is
# submitted again alone, with the same arguments and --array=7.
#SBATCH --job-name=spirv-fuzz
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

folder=$1
shift

# Slurm counts only the tasks of this submission, so the folder remembers the number of shards.
# An array from 0 with no gaps can raise that number, and nothing lowers it.
shards=$(cat "$folder/.shards" 2>/dev/null || echo 0)
count=$SLURM_ARRAY_TASK_COUNT
if [ "$count" -gt "$shards" ] && [ "$count" = $((${SLURM_ARRAY_TASK_MAX:-$((count - 1))} + 1)) ]; then
    shards=$count
    mkdir -p "$folder"
    echo "$shards" > "$folder/.shards.$SLURM_ARRAY_TASK_ID"
    mv "$folder/.shards.$SLURM_ARRAY_TASK_ID" "$folder/.shards"
fi
if [ "$SLURM_ARRAY_TASK_ID" -ge "$shards" ]; then
    echo "error: $folder has $shards shards; submit the whole array from 0 first" >&2
    exit 1
fi

status=0
"${SPIRV_FUZZ:-spirv-fuzz}" campaign "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --out "$folder/$SLURM_ARRAY_TASK_ID" || status=$?
# Finding a bug is no failure of the job.
[ "$status" = 2 ] || exit "$status"
