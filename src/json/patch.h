// Changing one value in JSON text, and leaving every other byte as it is.
#ifndef SEAM_JSON_PATCH_H
#define SEAM_JSON_PATCH_H

#include "json/json.h"

// `text` is what the value's document was parsed from, as seam_decode_text gave it. Each appends
// the whole of the changed text to `patched`.

void seam_json_patch_value(const char *text, seam_json value, const char *json,
                           seam_text_buffer *patched);

/// Makes `member`, which is a key and its value, the first of an object, laid out like the others.
void seam_json_patch_member(const char *text, seam_json object, const char *member,
                            seam_text_buffer *patched);

#endif
