#include "support/ir_listings.h"

static void take(IrListings *to, IrListing *listing)
{
    ARRAY_PUSH(&to->all, *listing);
    to->line_count += listing->lines.count;
    *listing = (IrListing){0};
}

void ir_listings_move(IrListings *to, IrListings *from)
{
    for (int i = 0; to && i < from->all.count; i++)
        take(to, &from->all.items[i]);
    ir_listings_free(from);
}

void ir_listings_move_side(IrListings *to, IrListings *from, ListingSide side)
{
    for (int i = 0; to && i < from->all.count; i++)
        if (from->all.items[i].side == side)
            take(to, &from->all.items[i]);
    ir_listings_free(from);
}

void ir_listings_free(IrListings *listings)
{
    for (int i = 0; i < listings->all.count; i++) {
        IrListing *listing = &listings->all.items[i];
        for (int line = 0; line < listing->lines.count; line++) {
            g_free(listing->lines.items[line].text);
            g_free(listing->lines.items[line].file);
        }
        ARRAY_FREE(&listing->lines);
        g_free(listing->title);
    }
    ARRAY_FREE(&listings->all);
    listings->line_count = 0;
}
