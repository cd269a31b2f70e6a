// WebP images, through libwebp. Link Seam::webp.
#ifndef SEAM_ADAPTERS_WEBP_H
#define SEAM_ADAPTERS_WEBP_H

#include <seam/assets/image.h>

SEAM_BEGIN_DECLARATIONS

/// Reads lossy and lossless still images. libwebp takes its working memory from the C library.
SEAM_API seam_image_decoder seam_webp_decoder(void);

SEAM_END_DECLARATIONS

#endif
