#include "render_picture.h"

#include <stdio.h>
#include <stdlib.h>

/// Two pixels differ when one of their channels is further apart than this.
static const int VISIBLE_DIFFERENCE = 24;

size_t bench_picture_size(const bench_picture *image)
{
    return (size_t)image->width * image->height * 4;
}

bench_picture bench_picture_allocate(bool quick)
{
    bench_picture image = {.width = quick ? 320 : 1280, .height = quick ? 180 : 720};
    image.pixels = malloc(bench_picture_size(&image));
    return image;
}

static int pixel_difference(const uint8_t *a, const uint8_t *b)
{
    int largest = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int difference = abs(a[channel] - b[channel]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
}

bool bench_picture_is_blank(const bench_picture *image)
{
    size_t edges = 0;
    for (size_t i = 4; i < bench_picture_size(image); i += 4) {
        edges += pixel_difference(&image->pixels[i - 4], &image->pixels[i]) > VISIBLE_DIFFERENCE;
    }
    return edges < (size_t)image->width * image->height / 50;
}

bool bench_picture_matches(const char *name, const bench_picture *image,
                           const bench_picture *reference)
{
    double total = 0;
    double differing = 0;
    for (size_t i = 0; i < bench_picture_size(image); i += 4) {
        const int difference = pixel_difference(&image->pixels[i], &reference->pixels[i]);
        total += difference;
        differing += difference > VISIBLE_DIFFERENCE;
    }
    const double pixel_count = (double)image->width * image->height;
    const double mean = total / pixel_count;
    const double percent = 100 * differing / pixel_count;
    const bool agrees = mean < 2 && percent < 2;
    if (!agrees) {
        fprintf(stderr,
                "the picture of %s is off by %.2f on average, and visibly in %.2f%% of pixels\n",
                name, mean, percent);
    }
    return agrees;
}
