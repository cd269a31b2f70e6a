// Zstandard, through libzstd. Link Seam::zstd.
#ifndef SEAM_ADAPTERS_ZSTD_H
#define SEAM_ADAPTERS_ZSTD_H

#include <seam/assets/map.h>

SEAM_BEGIN_DECLARATIONS

/// For the `zstd` of seam_map_decoders. libzstd takes its working memory from the C library.
SEAM_API seam_converter seam_zstd_converter(void);

SEAM_END_DECLARATIONS

#endif
