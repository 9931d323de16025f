// The IR before and after widening, as lines of text that know their source lines, for the page of
// `slotwise explain --html`. target/ir/listing.h makes them.
#pragma once

#include "support/array.h"
#include "support/passes.h"

#include <glib.h>

// How a value differs from lane to lane.
typedef enum LanePattern {
    LANES_UNKNOWN,
    LANES_UNIFORM,
    LANES_STRIDED,
    LANES_VARYING,
} LanePattern;

typedef struct IrLine {
    char *text;
    char *file; // NULL if it has no source line
    int line;
    LanePattern pattern; // of its value; of a load's or store's address; of a branch's condition
    bool is_access;
} IrLine;

typedef enum ListingSide { BEFORE_WIDENING, AFTER_WIDENING } ListingSide;

// One function.
typedef struct IrListing {
    ListingSide side;
    char *title;
    ARRAY(IrLine) lines;
} IrListing;

// Zeroed, it is empty.
struct IrListings {
    ARRAY(IrListing) all;
    int line_count;
};

// Empties `from`. `to` may be NULL, and then the listings are dropped.
void ir_listings_move(IrListings *to, IrListings *from);
// The same, but the listings of the other side are dropped.
void ir_listings_move_side(IrListings *to, IrListings *from, ListingSide side);
void ir_listings_free(IrListings *listings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IrListings, ir_listings_free)
