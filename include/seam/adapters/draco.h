// Draco meshes, through Google's library. Link Seam::draco.
#ifndef SEAM_ADAPTERS_DRACO_H
#define SEAM_ADAPTERS_DRACO_H

#include <seam/assets/mesh_decoders.h>

SEAM_BEGIN_DECLARATIONS

/// For the `draco` of seam_mesh_decoders. Draco takes its working memory from the C++ library.
SEAM_API seam_converter seam_draco_converter(void);

SEAM_END_DECLARATIONS

#endif
