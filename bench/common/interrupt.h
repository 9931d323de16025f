// Ctrl-C and polite kills, turned into a flag, so that a sweep can stop its children and keep its
// rows.
#pragma once

#include <stdbool.h>

void interrupt_catch(void);
bool interrupt_requested(void);

// The same, but it waits that long for the signal to come.
bool interrupt_arrives_within(int milliseconds);

// Ends the program by the signal that was caught, if any, as the shell expects.
void interrupt_pass_on(void);
