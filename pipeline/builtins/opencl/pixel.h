// One pixel of an image, in any format. A Colour is red, green, blue and alpha as a kernel sees
// them: integers for the SIGNED_INT and UNSIGNED_INT types, and the bits of floats for the others.
#pragma once

#include "pipeline/builtins/image_abi.h"

typedef const global ImageDescriptor *Image;
typedef uint4 Colour;

#define IMAGE(object) __builtin_astype(object, Image)

// `z` is the plane of a 3-D image, or the index in an array of images.
Colour __pixel_read(Image image, int x, int y, int z);
void __pixel_write(Image image, int x, int y, int z, Colour colour);

// What lies outside the image under CLK_ADDRESS_CLAMP.
Colour __pixel_border(Image image);
