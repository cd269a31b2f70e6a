#include "base/internal.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 64,
    MOST_EDITS = 3,
    SHORTEST_TELLING_PREFIX = 4,
};

/// Not tolower, which depends on the locale.
static int folded(char character)
{
    return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
}

static size_t shared_prefix(const char *a, const char *b, size_t most)
{
    size_t length = 0;
    while (length < most && a[length] != '\0' && folded(a[length]) == folded(b[length])) {
        length++;
    }
    return length;
}

bool seam_contains_ignoring_case(const char *text, const char *part)
{
    const size_t length = strlen(part);
    while (*text != '\0' && shared_prefix(text, part, length) != length) {
        text++;
    }
    return *text != '\0' || length == 0;
}

bool seam_equal_ignoring_case(const char *name, const char *other, size_t length)
{
    return shared_prefix(name, other, length) == length && name[length] == '\0';
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/// How many letters must be added, dropped, changed or swapped with a neighbour.
static uint32_t edit_distance(const char *a, uint32_t a_length, const char *b, uint32_t b_length)
{
    uint32_t rows[3][LONGEST_NAME + 1];
    for (uint32_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (uint32_t i = 1; i <= a_length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        const uint32_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= b_length; j++) {
            const uint32_t change = folded(a[i - 1]) != folded(b[j - 1]);
            row[j] = smaller(above[j - 1] + change, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
                folded(a[i - 2]) == folded(b[j - 1])) {
                row[j] = smaller(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

/// UINT32_MAX when the two are too far apart for one to stand for the other.
static uint32_t distance_between(const char *written, const char *candidate)
{
    const uint32_t written_length = (uint32_t)strnlen(written, LONGEST_NAME + 1);
    const uint32_t candidate_length = (uint32_t)strnlen(candidate, LONGEST_NAME + 1);
    if (written_length > LONGEST_NAME || candidate_length > LONGEST_NAME) {
        return UINT32_MAX;
    }
    const uint32_t shorter = smaller(written_length, candidate_length);
    const uint32_t length_gap = written_length + candidate_length - 2 * shorter;
    const uint32_t allowed = smaller((written_length + 1) / 3, MOST_EDITS);
    if (length_gap <= allowed) {
        const uint32_t edits = edit_distance(written, written_length, candidate, candidate_length);
        if (edits <= allowed) {
            return edits;
        }
    }
    // A name that was cut short comes after every misspelling.
    const bool is_cut_short = written_length >= SHORTEST_TELLING_PREFIX &&
                              shared_prefix(written, candidate, written_length) == written_length;
    return is_cut_short ? MOST_EDITS + length_gap : UINT32_MAX;
}

void seam_suggestion_consider(seam_suggestion *suggestion, const char *candidate)
{
    const uint32_t distance = distance_between(suggestion->written, candidate);
    if (distance < (suggestion->best != NULL ? suggestion->distance : UINT32_MAX)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

seam_hint seam_suggestion_hint(const seam_suggestion *suggestion)
{
    seam_hint hint = {""};
    if (suggestion->best != NULL) {
        snprintf(hint.text, sizeof hint.text, "; did you mean \"%s\"?", suggestion->best);
    }
    return hint;
}
