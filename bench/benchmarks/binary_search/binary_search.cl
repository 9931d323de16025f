// Finds, for each key, the first element of a sorted table that is not less than it.
__kernel void binary_search(__global const int *table, __global const int *keys,
                            __global int *position, int length)
{
    int id = get_global_id(0);
    int key = keys[id];
    int low = 0, high = length;
    while (low < high) {
        int middle = (low + high) / 2;
        if (table[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    position[id] = low;
}
