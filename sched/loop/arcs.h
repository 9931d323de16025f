// Colouring arcs on a circle, so that no two that overlap share a colour.
#pragma once

typedef struct Arc {
    int start; // from 0 up to the circumference
    int length;
    int colour;
} Arc;

// Returns how many colours it used. It stops looking for fewer once it is down to `enough`.
int arcs_colour(Arc *arcs, int count, int circumference, int enough);
