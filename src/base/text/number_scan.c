#include "base/internal.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DIGITS_IN_A_WORD = 19,
    /// A point halfway between two doubles has at most 767 digits; later ones only break that tie.
    DIGITS_THAT_MATTER = 780,
};

const double seam_exact_powers_of_ten[] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/// Adds the digits at `text` to `*digits`, which wraps around when there are too many.
static const char *scan_digits(const char *text, uint64_t *digits)
{
    for (; is_digit(*text); text++) {
        *digits = *digits * 10 + (uint64_t)(*text - '0');
    }
    return text;
}

/// Reads what follows an "e". It stops growing far beyond what a file's digits could make up for.
static const char *scan_exponent(const char *text, int64_t *exponent)
{
    const bool negative = *text == '-';
    text += negative || *text == '+';
    if (!is_digit(*text)) {
        return NULL;
    }
    int64_t size = 0;
    for (; is_digit(*text); text++) {
        size = size < INT32_MAX ? size * 10 + (*text - '0') : size;
    }
    *exponent += negative ? -size : size;
    return text;
}

typedef struct pointless_text {
    char text[DIGITS_THAT_MATTER + 32];
} pointless_text;

/// Rewrites a number as digits and an exponent. With no decimal point left, the C library reads it
/// alike in every locale.
static void remove_point(const char *text, pointless_text *result)
{
    char *const digits = result->text + 1;
    result->text[0] = *text == '-' ? '-' : '+';
    size_t count = 0;
    int64_t exponent = 0;
    bool after_point = false;
    bool dropped_some = false;
    for (text += *text == '-'; is_digit(*text) || (*text == '.' && !after_point); text++) {
        if (*text == '.') {
            after_point = true;
            continue;
        }
        exponent -= after_point;
        if (count == DIGITS_THAT_MATTER) {
            dropped_some |= *text != '0';
            exponent++;
        } else if (count > 0 || *text != '0') {
            digits[count++] = *text;
        }
    }
    if (*text == 'e' || *text == 'E') {
        scan_exponent(text + 1, &exponent);
    }
    snprintf(digits + count, sizeof result->text - 1 - count, "%de%lld", dropped_some,
             (long long)exponent - 1);
}

SEAM_NOINLINE static double convert_slowly(const char *text)
{
    pointless_text pointless;
    remove_point(text, &pointless);
    return strtod(pointless.text, NULL);
}

#ifdef __SIZEOF_INT128__
/// digits / 10^places, for the 16 and 17 digits that programs write. The quotient has bits to
/// spare, and the lowest notes a remainder, so that converting it is the only rounding.
SEAM_NOINLINE static double divide_long_digits(uint64_t digits, int places)
{
    __extension__ typedef unsigned __int128 wide;
    uint64_t power_of_five = 1;
    for (int i = 0; i < places; i++) {
        power_of_five *= 5;
    }
    const int room = 62 + __builtin_clzll(digits) - __builtin_clzll(power_of_five);
    const int shift = room > 0 ? room : 0;
    const wide dividend = (wide)digits << shift;
    const uint64_t quotient = (uint64_t)(dividend / power_of_five);
    const bool remains = (wide)quotient * power_of_five != dividend;
    return ldexp((double)(quotient | remains), -shift - places);
}
#endif

/// The size of the number at `text`, which has no sign and equals digits * 10^exponent.
static double convert(const char *text, uint64_t digits, int64_t exponent)
{
    if (exponent < -SEAM_LARGEST_EXACT_POWER || exponent > SEAM_LARGEST_EXACT_POWER) {
        return convert_slowly(text);
    }
    // Where both operands are exact, the one operation rounds correctly.
    if (SEAM_LIKELY(digits <= (uint64_t)1 << DBL_MANT_DIG)) {
        const double whole = (double)(int64_t)digits;
        return exponent <= 0 ? whole / seam_exact_powers_of_ten[-exponent]
                             : whole * seam_exact_powers_of_ten[exponent];
    }
#ifdef __SIZEOF_INT128__
    if (exponent <= 0) {
        return divide_long_digits(digits, (int)-exponent);
    }
#endif
    return convert_slowly(text);
}

const char *seam_number_scan(const char *text, double *value)
{
    const bool negative = *text == '-';
    const char *const first = text + negative;
    uint64_t digits = 0;
    const char *end = scan_digits(first, &digits);
    if (end == first || (*first == '0' && end != first + 1)) {
        return NULL;
    }
    int64_t digit_count = end - first;
    int64_t exponent = 0;
    if (*end == '.') {
        const char *fraction = end + 1;
        end = scan_digits(fraction, &digits);
        if (end == fraction) {
            return NULL;
        }
        digit_count += end - fraction;
        exponent = fraction - end;
    }
    if (SEAM_UNLIKELY(*end == 'e' || *end == 'E')) {
        end = scan_exponent(end + 1, &exponent);
    }
    const double size =
        digit_count <= DIGITS_IN_A_WORD ? convert(first, digits, exponent) : convert_slowly(first);
    // Signs come in no order, so a branch here would be mispredicted half the time.
    *value = size * (1 - 2 * negative);
    return end;
}

SEAM_NOINLINE static float narrow_slowly(const char *text)
{
    pointless_text pointless;
    remove_point(text, &pointless);
    return strtof(pointless.text, NULL);
}

float seam_number_narrow(const char *text, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    // Rounding again is safe unless the first rounding landed halfway between two floats.
    const uint64_t halfway = (uint64_t)1 << (DBL_MANT_DIG - FLT_MANT_DIG - 1);
    const bool is_halfway = (bits & (2 * halfway - 1)) == halfway;
    const bool is_subnormal = fabs(value) < FLT_MIN && value != 0;
    return is_halfway || is_subnormal ? narrow_slowly(text) : (float)value;
}
