#!/bin/sh
# One shard of a campaign for each task of a Slurm job array. The array must start at 0:
#
#   job=$(sbatch --parsable --array=0-15 contrib/slurm-campaign.sh shards shaders/ --time 1h)
#   sbatch --dependency=afterany:$job --wrap 'spirv-fuzz merge shards/* --out run'
#
# The first argument is a folder that all nodes see. The others go to `spirv-fuzz campaign`.
# A task that is requeued continues its shard from where it was killed.
#SBATCH --job-name=spirv-fuzz
#SBATCH --requeue
#SBATCH --open-mode=append
set -u

folder=$1
shift
"${SPIRV_FUZZ:-spirv-fuzz}" campaign "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --out "$folder/$SLURM_ARRAY_TASK_ID"
status=$?
# Finding a bug is no failure of the job.
[ "$status" = 2 ] || exit "$status"
