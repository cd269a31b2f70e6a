// What the rest of the library needs to know about key codes.
#ifndef SEAM_INPUT_INTERNAL_H
#define SEAM_INPUT_INTERNAL_H

#include "base/internal.h"

#include <seam/input.h>

/// Every key's id is below this.
#define SEAM_KEY_IDS (SEAM_KEY_ID_MetaRight + 1)

/// Suggests the code that was meant by one that is unknown.
seam_hint seam_key_suggest(const char *written);

#endif
