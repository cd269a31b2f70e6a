#include "base/internal.h"

#include <time.h>

double seam_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void pass_on(void *target, const seam_span *span)
{
    const seam_tracer *tracer = target;
    if (tracer->span != NULL) {
        tracer->span(tracer->user, span);
    }
}

seam_tracer seam_tracer_following(seam_tracer *target)
{
    return (seam_tracer){pass_on, target};
}

static bool is_on(const seam_tracer *tracer)
{
    return (tracer->span == pass_on ? (const seam_tracer *)tracer->user : tracer)->span != NULL;
}

double seam_trace_begin(const seam_tracer *tracer)
{
    return is_on(tracer) ? seam_seconds() : 0;
}

double seam_trace_end(const seam_tracer *tracer, const char *category, const char *name,
                      double start)
{
    if (!is_on(tracer)) {
        return 0;
    }
    const seam_span span = {category, name, start, seam_seconds()};
    tracer->span(tracer->user, &span);
    return span.end;
}
