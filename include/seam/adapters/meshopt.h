// Buffers that gltfpack or glTF Transform compressed, through meshoptimizer. Link Seam::meshopt.
#ifndef SEAM_ADAPTERS_MESHOPT_H
#define SEAM_ADAPTERS_MESHOPT_H

#include <seam/assets/mesh_decoders.h>

SEAM_BEGIN_DECLARATIONS

/// For the `meshopt` of seam_mesh_decoders. It allocates nothing.
SEAM_API seam_meshopt_decoder seam_meshoptimizer_decoder(void);

SEAM_END_DECLARATIONS

#endif
