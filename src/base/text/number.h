// Numbers to and from decimal text: correctly rounded, and the same in every locale.
#ifndef SEAM_BASE_TEXT_NUMBER_H
#define SEAM_BASE_TEXT_NUMBER_H

#include <seam/base.h>

/// The powers of ten that a double holds exactly.
#define SEAM_LARGEST_EXACT_POWER 22
extern const double seam_exact_powers_of_ten[SEAM_LARGEST_EXACT_POWER + 1];

/// Reads the number, in JSON's grammar, that `text` starts with, and returns what follows it; or
/// NULL when there is none. One too large for a double is infinite.
const char *seam_number_scan(const char *text, double *value);

/// The float nearest to the number at `text`, which scanned as `value`. Casting `value` would round
/// twice, and now and then the wrong way.
float seam_number_narrow(const char *text, double value);

typedef struct seam_number_text {
    char text[32];
} seam_number_text;

/// The shortest text that reads back as the same finite number, laid out as JavaScript does, except
/// that -0 keeps its sign.
seam_number_text seam_format_double(double value);
seam_number_text seam_format_float(float value);

#endif
