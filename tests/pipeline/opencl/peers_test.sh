# A fixed sample of piglit, and of the benchmarks against PoCL.
source "$(dirname "$0")/../../harness/checks.sh"

sample=(
    '^api/(build|compile|link)-program' '^api/create-(buffer|image|sampler)$' '^api/enqueue-'
    '^api/get-(device|kernel-arg|program)-info' '^api/set-kernel-arg' '^other/program-predefined'
    '/build/fail/warnings' '/execute/(calls-struct|global-offset|local-memory|image-read-2d)\.cl'
    '/atomic_(int64_cmpxchg-global-return|add-local)\.cl' '/builtin-uchar-mad_sat-'
    '/builtin-float-frexp-' '/load-lo16-generic' '/store-double3-local' '/vload-short-local' '/vstorea_half-float-local')
"$HERE/piglit.sh" "$(IFS='|' && echo "${sample[*]}")"
"$HERE/piglit.sh" '/execute/(switch-case|local-memory|for-loop)\.cl|/atomic_xchg-local' --method wfv
"$HERE/against_pocl.sh" arithm transpose
