#pragma once

// From now on a crash, in LLVM or in Slotwise, ends the program with a message and EXIT_FAILED.
// `program` must stay valid.
void report_crashes(const char *program);
