// Each case beside its first baseline, as bars in an SVG file.
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_BARS = 96,
    ROW = 18,
    TOP = 40,
    LEVEL = 620, ///< Where Seam and the baseline are equal.
    PER_DOUBLING = 50,
};

static struct {
    char label[96];
    double ratio;
} bars[MOST_BARS];

static int bar_count;

void bench_chart_add(const bench_result *result)
{
    const bench_baseline *baseline = &result->baselines[0];
    if (baseline->name != NULL && bar_count < MOST_BARS) {
        snprintf(bars[bar_count].label, sizeof bars[0].label, "%s beside %s", result->name,
                 baseline->name);
        bars[bar_count++].ratio = result->seam / baseline->value;
    }
}

static void write_bar(FILE *file, int index)
{
    const double ratio = bars[index].ratio;
    const double length = PER_DOUBLING * fmax(fmin(log2(ratio), 4), -4);
    const int y = TOP + index * ROW;
    fprintf(file, "<text x='10' y='%d'>%s</text>\n", y + 11, bars[index].label);
    fprintf(file, "<rect x='%.0f' y='%d' width='%.0f' height='13' fill='%s'/>\n",
            LEVEL + fmin(length, 0), y, fabs(length), ratio <= 1 ? "#2f9e66" : "#e08a2e");
    fprintf(file, "<text x='%.0f' y='%d' text-anchor='%s'>%.2g</text>\n",
            LEVEL + length + (ratio <= 1 ? -4 : 4), y + 11, ratio <= 1 ? "end" : "start", ratio);
}

bool bench_chart_write(const char *path)
{
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        perror(path);
        return false;
    }
    const int height = TOP + bar_count * ROW + 10;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='880' height='%d' "
            "font-family='sans-serif' font-size='12'>\n"
            "<rect width='880' height='%d' fill='white'/>\n"
            "<text x='10' y='22' font-weight='bold'>Seam's figure divided by the baseline's. Lower "
            "is better; the scale is logarithmic.</text>\n"
            "<rect x='%d' y='%d' width='1' height='%d'/>\n",
            height, height, LEVEL, TOP - 4, bar_count * ROW + 4);
    for (int i = 0; i < bar_count; i++) {
        write_bar(file, i);
    }
    fputs("</svg>\n", file);
    return fclose(file) == 0;
}
