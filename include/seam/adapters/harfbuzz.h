// Text in any script, from any font file. Link Seam::harfbuzz.
#ifndef SEAM_ADAPTERS_HARFBUZZ_H
#define SEAM_ADAPTERS_HARFBUZZ_H

#include <seam/assets/text_adapter.h>

SEAM_BEGIN_DECLARATIONS

/// HarfBuzz shapes, FriBidi orders, libunibreak and libthai find where lines may break, and
/// FreeType reads the files and draws. They take their working memory from the C library. The table
/// is static.
SEAM_API const seam_text_adapter *seam_harfbuzz_adapter(void);

SEAM_END_DECLARATIONS

#endif
