// Names as people type them: in the wrong letter case, or nearly right.
#ifndef SEAM_BASE_TEXT_SPELLING_H
#define SEAM_BASE_TEXT_SPELLING_H

#include <seam/base.h>

/// For names as short as keys are, a call to strcmp costs more than the comparison.
static inline bool seam_same_name(const char *a, const char *b)
{
    while (*a == *b && *a != '\0') {
        a++;
        b++;
    }
    return *a == *b;
}

/// Whether `name` is the first `length` bytes of `other`, but for the case of ASCII letters.
bool seam_equal_ignoring_case(const char *name, const char *other, size_t length);

/// Whether `part` is anywhere in `text`, but for the case of ASCII letters.
bool seam_contains_ignoring_case(const char *text, const char *part);

/// Looks for what was meant by a name that is unknown. Set `written` and leave the rest zero.
typedef struct seam_suggestion {
    const char *written;
    const char *best;
    uint32_t distance;
} seam_suggestion;

/// Keeps `candidate`, which is borrowed, if it is close and closer than those before it.
void seam_suggestion_consider(seam_suggestion *suggestion, const char *candidate);

typedef struct seam_hint {
    char text[96];
} seam_hint;

/// `; did you mean "best"?`, or no text when nothing was close.
seam_hint seam_suggestion_hint(const seam_suggestion *suggestion);

#endif
