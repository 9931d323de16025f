#!/usr/bin/env bash
# The first seeds of each campaign.
source "$(dirname "$0")/../harness/checks.sh"

"$HERE/csmith.sh" 35 1
"$HERE/llvm_stress.sh" 35 1
