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

static void draw_timing(seam_ui *ui, seam_ui_box row, const seam_timing *timing, double slowest)
{
    seam_ui_box bar = row;
    bar.width *= slowest > 0 ? (float)(timing->milliseconds / slowest) : 0;
    char figure[48];
    (void)snprintf(figure, sizeof figure, "%s ms ",
                   seam_format_double(round(1000 * timing->milliseconds) / 1000).text);
    seam_ui_plate(ui, bar, seam_ui_color(SEAM_UI_CONTROL));
    seam_ui_take_left(&row, 6);
    seam_ui_text(ui, seam_ui_take_left(&row, row.width - 68), timing->name, SEAM_UI_TEXT, 0);
    seam_ui_text(ui, row, figure, SEAM_UI_FAINT, 1);
}

void seam_timings_draw(seam_inspector *inspector, seam_ui_box box)
{
    seam_timings *timings = &inspector->timings;
    seam_ui_list_begin(&timings->list, box);
    for (uint32_t i = 0; i < timings->count; i++) {
        seam_ui_box row;
        if (seam_ui_list_row(&timings->list, &row)) {
            draw_timing(&inspector->ui, row, &timings->items[i], timings->items[0].milliseconds);
        }
    }
    seam_ui_list_end(&inspector->ui, &timings->list);
}
