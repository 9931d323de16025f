// The assignment step of k-means: finds the centre nearest to each point in the plane.
__kernel void kmeans(__global const float2 *points, __global const float2 *centres,
                     __global int *cluster, int k)
{
    int i = get_global_id(0);
    float2 point = points[i];
    float least = MAXFLOAT;
    int nearest = 0;

    for (int c = 0; c < k; c++) {
        float2 d = point - centres[c];
        float squared = d.x * d.x + d.y * d.y;
        if (squared < least) {
            least = squared;
            nearest = c;
        }
    }
    cluster[i] = nearest;
}
