// The log of renderer calls.
#include <seam/adapters/mock.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

struct seam_mock_log {
    seam_renderer *renderer;
    seam_context context;
    seam_render_call *calls;
    uint32_t count, capacity;
    bool is_complete;
};

static void record(void *user, const seam_render_call *call)
{
    seam_mock_log *log = user;
    if (seam_reserve(&log->context.allocator, &log->calls, &log->capacity, log->count + 1,
                     sizeof *call)) {
        log->calls[log->count++] = *call;
    } else if (log->is_complete) {
        log->is_complete = false;
        seam_log(&log->context.logger, SEAM_SEVERITY_ERROR,
                 "out of memory: the log of renderer calls is missing some");
    }
}

seam_mock_log *seam_mock_log_create(seam_renderer *renderer, const seam_context *context,
                                    seam_error *error)
{
    const seam_context chosen = context != NULL ? *context : (seam_context){0};
    seam_mock_log *log = seam_allocate(&chosen.allocator, 1, sizeof *log);
    if (log == NULL || !seam_renderer_add_observer(renderer, record, log)) {
        seam_free(&chosen.allocator, log);
        seam_error failure;
        seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for a log of renderer calls");
        seam_error_deliver(&failure, error, &chosen.logger);
        return NULL;
    }
    *log = (seam_mock_log){.renderer = renderer, .context = chosen, .is_complete = true};
    return log;
}

void seam_mock_log_destroy(seam_mock_log *log)
{
    if (log != NULL) {
        const seam_allocator allocator = log->context.allocator;
        seam_renderer_remove_observer(log->renderer, record, log);
        seam_free(&allocator, log->calls);
        seam_free(&allocator, log);
    }
}

void seam_mock_log_clear(seam_mock_log *log)
{
    log->count = 0;
    log->is_complete = true;
}

bool seam_mock_log_is_complete(const seam_mock_log *log)
{
    return log->is_complete;
}

const seam_render_call *seam_mock_log_at(const seam_mock_log *log, uint32_t index)
{
    return index < log->count ? &log->calls[index] : NULL;
}

static bool numbers_match(const seam_render_call *call, const seam_mock_filter *filter)
{
    if (filter->number_count > call->number_count) {
        return false;
    }
    for (uint32_t i = 0; i < filter->number_count; i++) {
        const double allowed = filter->tolerance + FLT_EPSILON * fabs(filter->numbers[i]);
        if (!(fabs(call->numbers[i] - filter->numbers[i]) <= allowed)) {
            return false;
        }
    }
    return true;
}

bool seam_mock_call_matches(const seam_render_call *call, const seam_mock_filter *filter)
{
    if (call == NULL || filter == NULL) {
        return call != NULL;
    }
    return (filter->function == NULL || strcmp(filter->function, call->function) == 0) &&
           (filter->object == 0 || filter->object == call->object) &&
           (filter->other == 0 || filter->other == call->other) && numbers_match(call, filter);
}

uint32_t seam_mock_log_count(const seam_mock_log *log, const seam_mock_filter *filter)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < log->count; i++) {
        count += seam_mock_call_matches(&log->calls[i], filter);
    }
    return count;
}

const seam_render_call *seam_mock_log_last(const seam_mock_log *log, const seam_mock_filter *filter)
{
    for (uint32_t i = log->count; i > 0; i--) {
        if (seam_mock_call_matches(&log->calls[i - 1], filter)) {
            return &log->calls[i - 1];
        }
    }
    return NULL;
}

static void print_call(const seam_logger *logger, const seam_render_call *call)
{
    enum {
        LONGEST_ARGUMENT = 24
    };
    const uint64_t handles[] = {call->object, call->other, call->third};
    char arguments[(SEAM_COUNT(handles) + SEAM_MAX_CALL_NUMBERS) * LONGEST_ARGUMENT] = "";
    size_t length = 0;
    for (uint32_t i = 0; i < SEAM_COUNT(handles); i++) {
        if (handles[i] != 0) {
            length +=
                (size_t)snprintf(arguments + length, LONGEST_ARGUMENT, " #%" PRIx64, handles[i]);
        }
    }
    for (uint32_t i = 0; i < call->number_count; i++) {
        length += (size_t)snprintf(arguments + length, LONGEST_ARGUMENT, " %g", call->numbers[i]);
    }
    seam_log(logger, SEAM_SEVERITY_NOTE, "%s%s%s", call->function, arguments,
             call->succeeded ? "" : " (failed)");
}

void seam_mock_log_print(const seam_mock_log *log, const seam_mock_filter *filter)
{
    for (uint32_t i = 0; i < log->count; i++) {
        if (seam_mock_call_matches(&log->calls[i], filter)) {
            print_call(&log->context.logger, &log->calls[i]);
        }
    }
}
