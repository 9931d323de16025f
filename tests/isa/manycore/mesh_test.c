// The cycles here are worked out by hand, for 4-byte flits, links of 1 cycle and routers of 2.
#include "isa/manycore/network/mesh.h"

#include <criterion/criterion.h>

enum { WIDTH = 3, HEIGHT = 3, PLACES = WIDTH * HEIGHT };

typedef struct Letter {
    Message message;
    Event posting;
    uint64_t sent_at;
    uint64_t arrived_at;
} Letter;

static Clock ticks;
static PlaceTraffic traffic[PLACES];
static Mesh *mesh;

static void start_with(int link_cycles, int router_cycles)
{
    const MeshShape shape = {.width = WIDTH,
                             .height = HEIGHT,
                             .link_bytes = 4,
                             .link_cycles = link_cycles,
                             .router_cycles = router_cycles,
                             .packet_bytes = 64};
    mesh = mesh_new(&shape, &ticks, traffic);
}

static void note_arrival(Event *event)
{
    OWNER_OF(event, Letter, message.arrival)->arrived_at = ticks.now;
}

static void send_now(Event *event)
{
    mesh_send(mesh, &OWNER_OF(event, Letter, posting)->message);
}

static void post(Letter *letter, int from, int to, uint32_t bytes, uint64_t time)
{
    *letter =
        (Letter){.message = {.arrival = {note_arrival}, .from = from, .to = to, .bytes = bytes},
                 .posting = {send_now},
                 .sent_at = time};
    clock_schedule(&ticks, &letter->posting, time);
}

static void deliver_all(void)
{
    while (clock_step(&ticks))
        ;
    cr_assert_eq(ticks.allocations_in_use, 0, "a packet is left");
    clock_clear(&ticks);
    mesh_free(mesh);
}

// From (0, 0) to (2, 1): 5 links, 4 routers, and 4 flits behind the header.
Test(mesh, one_packet_goes_along_x_and_then_y)
{
    Letter letter;
    start_with(1, 2);
    post(&letter, 0, 5, 16, 0);
    deliver_all();
    cr_assert_eq(letter.arrived_at, 5 * 1 + 4 * 2 + 4);
    cr_assert(traffic[0].ports[PORT_EAST].flits == 5 && traffic[1].ports[PORT_EAST].flits == 5);
    cr_assert(traffic[2].ports[PORT_SOUTH].flits == 5 && traffic[5].ports[PORT_TO_NODE].flits == 5);
    cr_assert_eq(traffic[0].ports[PORT_SOUTH].flits, 0);
}

Test(mesh, timings_come_from_the_machine)
{
    Letter letter;
    start_with(3, 7);
    post(&letter, 8, 0, 0, 100);
    deliver_all();
    cr_assert_eq(letter.arrived_at, 100 + 6 * 3 + 5 * 7);
}

// Both need the link east of (1, 0). The near one has it in cycles 3 to 7. The far one is ready for
// it in cycle 6, so it waits 2 cycles, and arrives at 16 instead of 14.
Test(mesh, two_packets_contend_for_a_link)
{
    Letter far, near;
    start_with(1, 2);
    post(&far, 0, 2, 16, 0);
    post(&near, 1, 2, 16, 0);
    deliver_all();
    cr_assert_eq(near.arrived_at, 11);
    cr_assert_eq(far.arrived_at, 16);
    cr_assert_eq(traffic[1].ports[PORT_EAST].waited, 2);
}

Test(mesh, packets_that_only_cross_do_not_wait)
{
    Letter eastward, southward;
    start_with(1, 2);
    post(&eastward, 3, 5, 16, 0);
    post(&southward, 1, 7, 16, 0);
    deliver_all();
    cr_assert(eastward.arrived_at == 14 && southward.arrived_at == 14);
}

// 160 bytes are packets of 17, 17 and 9 flits. A header alone, for another node, goes between the
// first two, in cycle 17; so the third leaves in cycle 35, and takes 3 + 4 + 8 more.
Test(mesh, a_short_message_passes_a_long_one_to_another_node)
{
    Letter bulk, other, behind;
    start_with(1, 2);
    post(&bulk, 4, 5, 160, 0);
    post(&behind, 4, 5, 0, 1);
    post(&other, 4, 3, 0, 2);
    deliver_all();
    cr_assert_eq(other.arrived_at, 17 + 7);
    cr_assert_eq(bulk.arrived_at, 35 + 15);
    cr_assert_eq(behind.arrived_at, bulk.arrived_at + 1);
}

Test(mesh, random_traffic_arrives_whole_in_order_and_never_early)
{
    enum { COUNT = 2000 };
    static Letter letters[COUNT];
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    start_with(1, 2);
    for (int i = 0; i < COUNT; i++) {
        const int from = g_rand_int_range(random, 0, PLACES),
                  to = g_rand_int_range(random, 0, PLACES);
        post(&letters[i], from, to, g_rand_int_range(random, 0, 200), 3 * i);
    }
    deliver_all();
    uint64_t last[PLACES][PLACES] = {0}, flits = 0, delivered = 0;
    for (const Letter *letter = letters; letter < letters + COUNT; letter++) {
        const int from = letter->message.from, to = letter->message.to;
        const int hops = abs(from % WIDTH - to % WIDTH) + abs(from / WIDTH - to / WIDTH);
        const uint32_t bytes = letter->message.bytes;
        const uint64_t own_flits = MAX(1, (bytes + 63) / 64) + (bytes + 3) / 4;
        cr_assert_geq(letter->arrived_at,
                      letter->sent_at + hops + 2 + 2 * (hops + 1) + own_flits - 1);
        cr_assert_gt(letter->arrived_at, last[from][to]);
        last[from][to] = letter->arrived_at;
        flits += own_flits;
    }
    for (int place = 0; place < PLACES; place++)
        delivered += traffic[place].ports[PORT_TO_NODE].flits;
    cr_assert_eq(delivered, flits);
}
