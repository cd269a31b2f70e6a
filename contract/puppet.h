// A small glTF file in memory, with one of everything. Each part is an unlit unit square whose
// bottom left corner is its origin.
//
//     "Plain"   red, at (-3, 0)    clip "slide" moves it up by 2 in 1 second
//     "Morphed" green, at (-1, 0)  clip "stretch" moves its top up by 1
//     "Skinned" white, at (1, 0)   clip "slide" moves bone "Tip", and so its top, up by 2;
//                                  its material has the extra "atlas"
//
// The second scene holds "Plain" alone. Clip "stroll" carries "Plain" 2 along X and 1 up.
#ifndef SEAM_CONTRACT_PUPPET_H
#define SEAM_CONTRACT_PUPPET_H

#include <seam/files.h>

/// Serves "puppet.gltf" and its buffer.
seam_file_source seam_puppet_source(void);

#endif
