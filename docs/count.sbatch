#!/bin/bash
#SBATCH --job-name=nqueen
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=nqueen-%A_%a.log
#SBATCH --signal=B:USR1@60
#
# Counts one shard of a board in each task of a Slurm job array:
#
#   sbatch --array=0-63 --cpus-per-task=8 count.sbatch 23 64 shards
#   nqueen merge shards/*.json
#
# The arguments are n, the number of shards, and a folder that every node sees.
# nqueen must be on the PATH. A task that is requeued or submitted again resumes
# from its checkpoint. The number of shards is an argument, and not the size of
# the array, so that submitting only some of the tasks again is safe.
set -eu
usage='usage: sbatch --array=0-LAST count.sbatch N SHARDS FOLDER'
n=${1:?$usage} shards=${2:?$usage} folder=${3:?$usage} shard=${SLURM_ARRAY_TASK_ID:?$usage}

mkdir -p "$folder"
nqueen count "$n" -shard "$shard/$shards" -checkpoint "$folder/$shard.json" \
	-workers "${SLURM_CPUS_PER_TASK:-1}" -progress &
counter=$!

# On SIGTERM, nqueen saves its checkpoint and exits.
save() {
	kill -TERM "$counter" 2>/dev/null || true
	wait "$counter" || true
}
trap 'save; exit 130' TERM
# Slurm sends USR1 a minute before the time limit: queue up for another turn.
trap 'save; scontrol requeue "${SLURM_ARRAY_JOB_ID}_$shard"' USR1
wait "$counter"
