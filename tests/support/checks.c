#include "support/support.h"

#include <math.h>
#include <string.h>

void test_check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text == NULL || strstr(text, part) == NULL) {
        print_error("expected to find \"%s\" in:\n%s\n", part, text != NULL ? text : "(null)");
        _fail(file, line);
    }
}

void test_check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

void test_check_vec3(seam_vec3 actual, seam_vec3 expected, double tolerance, const char *file,
                     int line)
{
    if (!(seam_vec3_length(seam_vec3_subtract(actual, expected)) <= tolerance)) {
        print_error("(%g, %g, %g) is not within %g of (%g, %g, %g)\n", actual.x, actual.y, actual.z,
                    tolerance, expected.x, expected.y, expected.z);
        _fail(file, line);
    }
}
