kernel void copy_pixels(read_only image2d_t image, global int *out)
{
    int id = get_global_id(0) - get_global_offset(0);
    out[id] = read_imagei(image, (int2)(id, 0)).x + get_global_offset(0) + get_local_size(0);
    if (get_global_id(0) == 5)
        printf("item %d says %.1f\n", (int)get_global_id(0), 0.5f * get_global_id(0));
}
