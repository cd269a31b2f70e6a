// XML, through Expat. Link Seam::expat.
#ifndef SEAM_ADAPTERS_EXPAT_H
#define SEAM_ADAPTERS_EXPAT_H

#include <seam/assets/map.h>

SEAM_BEGIN_DECLARATIONS

/// For the `xml` of seam_map_decoders. Expat takes its working memory from the C library, and reads
/// no file or URL that a document names.
SEAM_API seam_converter seam_expat_converter(void);

SEAM_END_DECLARATIONS

#endif
