// For those who call an adapter's table.
#ifndef SEAM_LAYERS_ADAPTER_ERROR_H
#define SEAM_LAYERS_ADAPTER_ERROR_H

#include <seam/base.h>

/// Readies an error for an adapter to fill, so that it reads well even if the adapter forgets to.
seam_error *seam_adapter_error(seam_error *error);

#endif
