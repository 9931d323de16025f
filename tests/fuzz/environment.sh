# Sourced by campaign.sh and replay_test.sh.

FUZZ=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
TARGETS=($(basename -s .c "$FUZZ"/targets/*.c))

# LLVM's library is built without ASan, and so does not undo the poisoning that its headers do.
export ASAN_OPTIONS=abort_on_error=1:allow_user_poisoning=0:detect_container_overflow=0
export UBSAN_OPTIONS=print_stacktrace=1 G_SLICE=always-malloc G_DEBUG=fatal-criticals
