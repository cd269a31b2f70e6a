// The events of the last while, newest first.
#include "editor/panels.h"

#include <stdio.h>
#include <string.h>

/// An event that comes again within this many frames is counted on the line that it has.
enum {
    FRAMES_OF_A_STREAK = 30
};

static void hear(void *user, const seam_message *message)
{
    seam_inspector *inspector = user;
    seam_event_panel *log = &inspector->log;
    const uint64_t frame = seam_world_clock(inspector->world)->frame;
    for (seam_event_line *line = log->lines; line < log->lines + log->count; line++) {
        if (line->event.id == message->event.id && frame - line->frame <= FRAMES_OF_A_STREAK) {
            *line = (seam_event_line){message->event, message->entity, frame, line->times + 1};
            return;
        }
    }
    log->count += log->count < SEAM_INSPECTOR_EVENTS;
    memmove(log->lines + 1, log->lines, (log->count - 1) * sizeof *log->lines);
    log->lines[0] = (seam_event_line){message->event, message->entity, frame, 1};
}

void seam_event_log_listen(seam_inspector *inspector, bool listens)
{
    seam_bus *bus = seam_world_bus(inspector->world);
    seam_bus_off(bus, inspector->log.subscription);
    inspector->log.subscription =
        listens ? seam_bus_on_any(bus, hear, inspector) : (seam_subscription){0};
}

static void draw_line(seam_inspector *inspector, const seam_event_line *line)
{
    seam_world *world = inspector->world;
    seam_short_text detail = {""};
    if (line->times > 1) {
        (void)snprintf(detail.text, sizeof detail.text, "× %u", line->times);
    } else if (seam_entity_is_alive(world, line->entity)) {
        detail = seam_tree_label(world, line->entity);
    }
    seam_add_words(inspector->ui, seam_bus_event_name(seam_world_bus(world), line->event),
                   (seam_rgba){0}, 0);
    seam_add_words(inspector->ui, detail.text, seam_ui_get_theme(inspector->ui)->faint_text, 68);
    seam_ui_end(inspector->ui);
}

void seam_event_log_draw(seam_inspector *inspector)
{
    seam_event_panel *log = &inspector->log;
    seam_rows_begin(&log->list, inspector->ui, inspector->window.y,
                    (seam_ui_place){.height = 1, .grow = 2});
    for (uint32_t i = 0; i < log->count; i++) {
        seam_ui_response row;
        if (seam_rows_next(&log->list, &row)) {
            draw_line(inspector, &log->lines[i]);
        }
    }
    seam_rows_end(&log->list);
}
