// Trigonometry and the exponential, written out because C libraries disagree in the last bit.
// Each is a power series summed in double precision, which is ample for a float result.
#include <seam/math.h>

#include <float.h>
#include <math.h>

extern inline float seam_clamp(float value, float low, float high);

static const double PI = 3.14159265358979323846;
static const double LOG_OF_TWO = 0.69314718055994530942;

/// Beyond this, neighbouring floats are many turns apart.
static const double LARGEST_ANGLE = 1e9;

/// sin(x) for x within a quarter turn of 0.
static double sine_series(double x)
{
    static const double coefficients[] = {
        -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880,
        -1.0 / 5040,          1.0 / 120,        -1.0 / 6,        1,
    };
    double sum = 0;
    for (uint32_t i = 0; i < SEAM_COUNT(coefficients); i++) {
        sum = sum * (x * x) + coefficients[i];
    }
    return sum * x;
}

static double shifted_sine(float angle, double shift)
{
    const double x = (fabsf(angle) < LARGEST_ANGLE ? angle : 0) + shift;
    const int64_t half_turns = (int64_t)(x / PI + (x < 0 ? -0.5 : 0.5));
    const double sine = sine_series(x - (double)half_turns * PI);
    return half_turns % 2 == 0 ? sine : -sine;
}

float seam_sin(float angle)
{
    return (float)shifted_sine(angle, 0);
}

float seam_cos(float angle)
{
    return (float)shifted_sine(angle, PI / 2);
}

/// atan(x) for x in [0, 1]. Halving the angle twice makes the series converge quickly.
static double arctangent(double x)
{
    x /= 1 + sqrt(1 + x * x);
    x /= 1 + sqrt(1 + x * x);
    double sum = 0;
    for (int power = 13; power >= 1; power -= 2) {
        sum = 1.0 / power - sum * (x * x);
    }
    return 4 * sum * x;
}

float seam_atan2(float y, float x)
{
    const double across = seam_clamp(fabsf(x), 0, FLT_MAX);
    const double up = seam_clamp(fabsf(y), 0, FLT_MAX);
    if (across == 0 && up == 0) {
        return 0;
    }
    double angle = up <= across ? arctangent(up / across) : PI / 2 - arctangent(across / up);
    if (x < 0) {
        angle = PI - angle;
    }
    return (float)(y < 0 ? -angle : angle);
}

float seam_exp(float exponent)
{
    const double x = seam_clamp(exponent, -110, 88.7F);
    const int doublings = (int)(x / LOG_OF_TWO);
    const double rest = x - doublings * LOG_OF_TWO;
    double sum = 1;
    for (int term = 12; term >= 1; term--) {
        sum = 1 + sum * rest / term;
    }
    return (float)ldexp(sum, doublings);
}
