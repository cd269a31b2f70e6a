#include <seam/base.h>

#include <time.h>

double seam_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double seam_trace_begin(const seam_tracer *tracer)
{
    return tracer->span != NULL ? seam_seconds() : 0;
}

double seam_trace_end(const seam_tracer *tracer, const char *category, const char *name,
                      double start)
{
    if (tracer->span == NULL) {
        return 0;
    }
    const seam_span span = {category, name, start, seam_seconds()};
    tracer->span(tracer->user, &span);
    return span.end;
}
