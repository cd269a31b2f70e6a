// The calls made to a renderer, kept in C so that a frame makes no garbage in the script. Unlike a
// seam_mock_log it has a limit, and holds the words of labels.
#include "ports.h"

#include <stdalign.h>
#include <string.h>

static const char *text_of(seam_renderer *renderer, const seam_render_call *call)
{
    static const char prefix[] = "seam_label_";
    seam_label_desc label = {0};
    if (strncmp(call->function, prefix, sizeof prefix - 1) == 0 &&
        strcmp(call->function, "seam_label_destroy") != 0) {
        seam_label_get(renderer, (seam_label){call->object}, &label);
    }
    return label.text != NULL ? label.text : "";
}

static void record(void *user, const seam_render_call *call)
{
    seam_page_call_log *log = user;
    if (!call->succeeded || log->has_overflowed) {
        return;
    }
    const char *text = text_of(log->renderer, call);
    const size_t text_size = strlen(text) + 1;
    const size_t alignment = alignof(seam_page_logged_call);
    const size_t used =
        sizeof(seam_page_logged_call) + call->number_count * sizeof(float) + text_size;
    const size_t size = (used + alignment - 1) / alignment * alignment;
    if (log->count == log->limit ||
        !seam_reserve(&(seam_allocator){0}, &log->bytes, &log->capacity, log->size + size, 1)) {
        log->has_overflowed = true;
        return;
    }
    seam_page_logged_call *entry = (void *)(log->bytes + log->size);
    *entry = (seam_page_logged_call){call->object,   call->other,        call->third,
                                     call->function, call->number_count, (uint32_t)size};
    float *numbers = (void *)(entry + 1);
    for (uint32_t i = 0; i < call->number_count; i++) {
        numbers[i] = (float)call->numbers[i];
    }
    memcpy(numbers + call->number_count, text, text_size);
    log->size += (uint32_t)size;
    log->count++;
}

bool seam_page_log_calls(seam_page_call_log *log, seam_renderer *renderer)
{
    log->renderer = renderer;
    return seam_renderer_add_observer(renderer, record, log);
}
