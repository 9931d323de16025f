// Where code runs, on either manycore platform.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// The workers are the nodes 1 to this; the master is node 0.
int __worker_count(void);
int __cores_per_node(void);

int __node_id(void);
int __core_id(void);

#ifdef __cplusplus
}
#endif
