// SUSAN edge detection: a pixel is on an edge when less than three quarters of the 37 pixels in a
// circular mask around it are about as bright as it is.
#define RADIUS 3
#define GEOMETRIC_THRESHOLD 27

__constant int half_width[2 * RADIUS + 1] = {1, 2, 3, 3, 3, 2, 1};

__kernel void susan(__global const uchar *image, __global uchar *edges, int size, int threshold)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    if (x < RADIUS || y < RADIUS || x >= size - RADIUS || y >= size - RADIUS) {
        edges[y * size + x] = 0;
        return;
    }

    int centre = image[y * size + x];
    int area = 0;
    for (int dy = -RADIUS; dy <= RADIUS; dy++) {
        int reach = half_width[dy + RADIUS];
        for (int dx = -reach; dx <= reach; dx++) {
            if (abs(image[(y + dy) * size + x + dx] - centre) <= threshold)
                area++;
        }
    }
    edges[y * size + x] = area < GEOMETRIC_THRESHOLD ? (GEOMETRIC_THRESHOLD - area) * 9 : 0;
}
