// The shortest form is found by trial: round to some number of digits, and see whether that reads
// back. If a length does, so does every greater one, which allows a binary search.
#include "base/internal.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// digits * 10^exponent.
typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal;

/// Takes the digits from the C library, passing over whatever the locale puts between them.
static decimal round_slowly(double size, int length)
{
    char text[64];
    snprintf(text, sizeof text, "%.*e", length - 1, size);
    const char *exponent = strrchr(text, 'e');
    decimal rounded = {0, (int)strtol(exponent + 1, NULL, 10) - (length - 1)};
    for (const char *at = text; at != exponent; at++) {
        if (*at >= '0' && *at <= '9') {
            rounded.digits = rounded.digits * 10 + (uint64_t)(*at - '0');
        }
    }
    return rounded;
}

/// A positive number whose first digit stands for 10^magnitude, rounded to `length` digits.
static decimal round_to(double size, int magnitude, int length)
{
    const int exponent = magnitude - (length - 1);
    if (length > FLT_DECIMAL_DIG || abs(exponent) > SEAM_LARGEST_EXACT_POWER) {
        return round_slowly(size, length);
    }
    const double scaled = exponent < 0 ? size * seam_exact_powers_of_ten[-exponent]
                                       : size / seam_exact_powers_of_ten[exponent];
    return (decimal){(uint64_t)nearbyint(scaled), exponent};
}

static char *append(char *end, const char *text, int length)
{
    memcpy(end, text, (size_t)length);
    return end + length;
}

/// `text` must be all zeros.
static void lay_out(decimal number, char *text)
{
    static const char zeros[] = "000000000000000000000";
    while (number.digits % 10 == 0) {
        number.digits /= 10;
        number.exponent++;
    }
    char storage[20];
    char *digits = storage + sizeof storage;
    for (; number.digits != 0; number.digits /= 10) {
        *--digits = (char)('0' + number.digits % 10);
    }
    const int count = (int)(storage + sizeof storage - digits);
    const int point = count + number.exponent;
    if (point > 21 || point <= -6) {
        text = append(text, digits, 1);
        text = append(text, ".", count > 1);
        text = append(text, digits + 1, count - 1);
        snprintf(text, sizeof "e+308", "e%+d", (point - 1) % 1000);
    } else if (point <= 0) {
        text = append(text, "0.", 2);
        text = append(text, zeros, -point);
        append(text, digits, count);
    } else if (point < count) {
        text = append(text, digits, point);
        text = append(text, ".", 1);
        append(text, digits + point, count - point);
    } else {
        text = append(text, digits, count);
        append(text, zeros, point - count);
    }
}

/// Keeps the text of `candidate` in `best` if it reads back as `value`.
static bool try_candidate(decimal candidate, double value, bool is_float, seam_number_text *best)
{
    seam_number_text number = {"-"};
    lay_out(candidate, number.text + (value < 0));
    double read = 0;
    seam_number_scan(number.text, &read);
    if ((is_float ? seam_number_narrow(number.text, read) : read) != value) {
        return false;
    }
    *best = number;
    return true;
}

static seam_number_text format(double value, bool is_float)
{
    if (value == 0) {
        return signbit(value) ? (seam_number_text){"-0"} : (seam_number_text){"0"};
    }
    const double size = fabs(value);
    const int magnitude = (int)floor(log10(size));
    // Above a power of two the gap is twice as wide, so the further candidate may be the good one.
    int binary_exponent = 0;
    const bool is_power_of_two = frexp(size, &binary_exponent) == 0.5;
    seam_number_text best = {""};
    int shortest = 1;
    int longest = is_float ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    while (shortest <= longest) {
        const int length = (shortest + longest) / 2;
        const decimal nearest = round_to(size, magnitude, length);
        const decimal above = {nearest.digits + 1, nearest.exponent};
        if (try_candidate(nearest, value, is_float, &best) ||
            (is_power_of_two && try_candidate(above, value, is_float, &best))) {
            longest = length - 1;
        } else {
            shortest = length + 1;
        }
    }
    return best;
}

seam_number_text seam_format_double(double value)
{
    return format(value, false);
}

seam_number_text seam_format_float(float value)
{
    return format(value, true);
}
