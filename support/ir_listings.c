#include "support/ir_listings.h"

void ir_listings_move(IrListings *to, IrListings *from)
{
    if (to) {
        for (int i = 0; i < from->all.count; i++)
            ARRAY_PUSH(&to->all, from->all.items[i]);
        to->line_count += from->line_count;
        from->all.count = 0;
    }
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
