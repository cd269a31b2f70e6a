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

static void draw_line(seam_inspector *inspector, seam_ui_box row, const seam_event_line *line)
{
    seam_world *world = inspector->world;
    seam_ui_label detail = {""};
    if (line->times > 1) {
        (void)snprintf(detail.text, sizeof detail.text, "× %u", line->times);
    } else if (seam_entity_is_alive(world, line->entity)) {
        detail = seam_tree_label(world, line->entity);
    }
    seam_ui_take_left(&row, 6);
    seam_ui_text(&inspector->ui, seam_ui_take_left(&row, row.width - 68),
                 seam_bus_event_name(seam_world_bus(world), line->event), SEAM_UI_TEXT, 0);
    seam_ui_text(&inspector->ui, row, detail.text, SEAM_UI_FAINT, 0);
}

void seam_event_log_draw(seam_inspector *inspector, seam_ui_box box)
{
    seam_event_panel *log = &inspector->log;
    seam_ui_list_begin(&log->list, box);
    for (uint32_t i = 0; i < log->count; i++) {
        seam_ui_box row;
        if (seam_ui_list_row(&log->list, &row)) {
            draw_line(inspector, row, &log->lines[i]);
        }
    }
    seam_ui_list_end(&inspector->ui, &log->list);
}
