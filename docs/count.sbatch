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
# A fourth number, FIRST, makes task i count shard FIRST+i, which reaches the
# shards past Slurm's limit on task numbers. Further arguments, such as
# "-method halves", go to nqueen count.
#
# nqueen must be on the PATH. A task that is requeued or submitted again resumes
# from its checkpoint. The number of shards is an argument, and not the size of
# the array, so that submitting only some of the tasks again is safe.
set -eu
usage='usage: sbatch --array=0-LAST count.sbatch N SHARDS FOLDER [FIRST] [FLAG...]'
n=${1:?$usage} shards=${2:?$usage} folder=${3:?$usage} task=${SLURM_ARRAY_TASK_ID:?$usage}
shift 3
first=0
if [[ ${1-} =~ ^[0-9]+$ ]]; then
	first=$((10#$1))
	shift
fi
shard=$((first + task))
if [ "$shard" -ge "$shards" ]; then
	echo "there is no shard $shard of $shards, so this task has nothing to do"
	exit
fi

# Without --cpus-per-task, as under --exclusive alone, use every core that the job has.
workers=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-0}}
echo "shard $shard/$shards of n = $n, with $workers workers"
mkdir -p "$folder"
nqueen count "$n" -shard "$shard/$shards" -checkpoint "$folder/$shard.json" \
	-workers "$workers" -progress "$@" &
counter=$!

# On SIGTERM, nqueen saves its checkpoint and exits.
save() {
	kill -TERM "$counter" 2>/dev/null || true
	wait "$counter" || true
}
trap 'save; exit 130' TERM
# Slurm sends USR1 one to two minutes before the time limit: queue up for another turn.
trap 'save; scontrol requeue "${SLURM_ARRAY_JOB_ID}_$task"' USR1
wait "$counter"
