#!/usr/bin/env bash
# The first seeds of each campaign.
source "$(dirname "$0")/../harness/checks.sh"

"$HERE/branches.sh" 9 1
"$HERE/csmith.sh" 36 1
"$HERE/llvm_stress.sh" 24 1
"$HERE/loops.sh" 8 1
"$HERE/loops.sh" 1 83 # LLVM's pipeliner would sink a store past the next iteration's loads
"$HERE/more_hardware.sh" murmur scramble --wg 16 --jobs 1
"$HERE/narrow.sh" 2 8
"$HERE/vectors.sh" 48 1
CAMPAIGN_MODE=lto,profile "$HERE/csmith.sh" 6 40
CAMPAIGN_MODE=lto,profile "$HERE/loops.sh" 1 11
CAMPAIGN_MODE=options "$HERE/branches.sh" 4 1
CAMPAIGN_MODE=clusters "$HERE/branches.sh" 1 1
CAMPAIGN_MODE=options "$HERE/csmith.sh" 6 50
CAMPAIGN_MODE=steered "$HERE/loops.sh" 1 70563
