// The network on chip: five-port routers in a mesh, with XY routing and virtual cut-through.
//
// A message is cut into packets of one header flit and up to `packet_bytes`. A packet's head takes
// `link_cycles` over each link, those to and from the nodes included, and `router_cycles` through
// each router. A link then carries the packet's flits, one a cycle, before any other packet's;
// those wait in the router, first come first served. Routers have room for all that waits.
//
// So a lone packet of F flits over H hops takes (H + 2) link_cycles + (H + 1) router_cycles + F
// - 1. Messages between two nodes arrive in order, but a node sends a one-packet message ahead of
// its longer ones to other nodes.
#pragma once

#include "isa/machine/platform.h"
#include "isa/manycore/network/clock.h"

// The links that leave a place: its router's five outputs, and the one from the node to the router.
typedef enum Port {
    PORT_NORTH, // towards y = 0
    PORT_SOUTH,
    PORT_EAST,
    PORT_WEST,
    PORT_TO_NODE,
    PORT_FROM_NODE,
    PORT_COUNT
} Port;

typedef struct Traffic {
    uint64_t flits;
    uint64_t packets;
    uint64_t waited; // cycles that packets stood in the router before it
} Traffic;

typedef struct PlaceTraffic {
    Traffic ports[PORT_COUNT];
} PlaceTraffic;

// Places are numbered row by row: y * width + x.
typedef struct Message {
    Event arrival; // fires when its last flit is in
    int from;
    int to;
    uint32_t bytes;

    uint32_t unsent; // these two are the mesh's
    GList link;
} Message;

typedef struct Mesh Mesh;

// Adds to `traffic`, which has an element for each place. Clear the clock before freeing the mesh.
Mesh *mesh_new(const MeshShape *shape, Clock *clock, PlaceTraffic *traffic);
void mesh_free(Mesh *mesh);

void mesh_send(Mesh *mesh, Message *message);
