// The time that each system takes in a frame, slowest first.
#include "base/internal.h"
#include "editor/panels.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/// Figures that changed in every frame could not be read.
enum {
    FRAMES_AVERAGED = 20
};

void seam_inspector_note_span(seam_inspector *inspector, const seam_span *span)
{
    seam_timings *timings = &inspector->timings;
    if (!inspector->is_shown ||
        (strcmp(span->category, "system") != 0 && strcmp(span->category, "render") != 0)) {
        return;
    }
    seam_timing *timing = timings->items;
    while (timing < timings->items + timings->count &&
           strncmp(timing->name, span->name, sizeof timing->name - 1) != 0) {
        timing++;
    }
    if (timing == timings->items + SEAM_INSPECTOR_TIMINGS) {
        return;
    }
    if (timing == timings->items + timings->count) {
        *timing = (seam_timing){0};
        (void)snprintf(timing->name, sizeof timing->name, "%s", span->name);
        timings->count++;
    }
    timing->seconds += span->end - span->start;
}

void seam_timings_end_frame(seam_timings *timings)
{
    if (++timings->frames < FRAMES_AVERAGED) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < timings->count; i++) {
        seam_timing timing = timings->items[i];
        if (timing.seconds == 0) {
            continue;
        }
        timing.milliseconds = 1000 * timing.seconds / timings->frames;
        timing.seconds = 0;
        uint32_t place = kept++;
        for (; place > 0 && timings->items[place - 1].milliseconds < timing.milliseconds; place--) {
            timings->items[place] = timings->items[place - 1];
        }
        timings->items[place] = timing;
    }
    timings->count = kept;
    timings->frames = 0;
}

static void draw_timing(seam_ui *ui, const seam_timing *timing, double slowest)
{
    char figure[48];
    (void)snprintf(figure, sizeof figure, "%s ms",
                   seam_format_double(round(1000 * timing->milliseconds) / 1000).text);
    seam_add_words(ui, timing->name, (seam_rgba){0}, 0);
    seam_ui_add(ui,
                &(seam_widget){SEAM_WIDGET_BAR, .place.width = 80, .value = timing->milliseconds,
                               .maximum = slowest, .content = figure});
    seam_ui_end(ui);
}

void seam_timings_draw(seam_inspector *inspector)
{
    seam_timings *timings = &inspector->timings;
    seam_rows_begin(&timings->list, inspector->ui, inspector->window.y,
                    (seam_ui_place){.height = 1, .grow = 2});
    for (uint32_t i = 0; i < timings->count; i++) {
        seam_ui_response row;
        if (seam_rows_next(&timings->list, &row)) {
            draw_timing(inspector->ui, &timings->items[i], timings->items[0].milliseconds);
        }
    }
    seam_rows_end(&timings->list);
}
