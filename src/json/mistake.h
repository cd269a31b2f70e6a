// Puts into words why text is not JSON, for someone who typed it by hand.
#ifndef SEAM_JSON_MISTAKE_H
#define SEAM_JSON_MISTAKE_H

#include "json/internal.h"

typedef enum seam_json_expectation {
    SEAM_EXPECT_VALUE,
    SEAM_EXPECT_KEY,
    SEAM_EXPECT_COLON,
    SEAM_EXPECT_MORE_MEMBERS, ///< A comma or a closing brace.
    SEAM_EXPECT_MORE_ITEMS,   ///< A comma or a closing bracket.
    SEAM_EXPECT_END,
    SEAM_EXPECT_CHARACTER, ///< Inside a string.
    SEAM_EXPECT_ESCAPE,
} seam_json_expectation;

/// Fills `error`, without a place, for a parser that found something else at `offset`.
void seam_json_explain(const seam_text_buffer *text, uint32_t offset,
                       seam_json_expectation expected, seam_error *error);

#endif
