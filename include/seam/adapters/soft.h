// The CPU renderer. It needs no GPU, driver or display. Link Seam::soft.
#ifndef SEAM_ADAPTERS_SOFT_H
#define SEAM_ADAPTERS_SOFT_H

#include <seam/render_adapter.h>

SEAM_BEGIN_DECLARATIONS

/// The adapter named "soft". It uses AVX2 and FMA where the processor has them, and portable
/// vector code elsewhere. Its pixels do not depend on the number of threads. The table is static.
SEAM_API const seam_render_adapter *seam_soft_adapter(void);

/// The adapter named "soft-portable", which uses the portable vector code on every processor. Its
/// images equal those of "soft" within rounding. The table is static.
SEAM_API const seam_render_adapter *seam_soft_portable_adapter(void);

SEAM_END_DECLARATIONS

#endif
