#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *counting_reallocate(void *user, void *memory, size_t size)
{
    test_probe *probe = user;
    block_header *header = memory != NULL ? (block_header *)memory - 1 : NULL;
    const size_t old_size = header != NULL ? header->size : 0;
    if (size == 0) {
        probe->live_bytes -= old_size;
        free(header);
        return NULL;
    }
    if (++probe->allocations == probe->fail_at ||
        (probe->cap != 0 && probe->live_bytes + size > probe->cap)) {
        return NULL;
    }
    header = realloc(header, sizeof *header + size);
    if (header == NULL) {
        return NULL;
    }
    header->size = size;
    probe->live_bytes += size - old_size;
    return header + 1;
}

static void capture(void *user, const seam_diagnostic *diagnostic)
{
    test_probe *probe = user;
    probe->warnings += diagnostic->severity == SEAM_SEVERITY_WARNING;
    probe->errors += diagnostic->severity == SEAM_SEVERITY_ERROR;
    const size_t used = strlen(probe->log);
    snprintf(probe->log + used, sizeof probe->log - used, "%s:%u:%u: %s\n",
             diagnostic->file != NULL ? diagnostic->file : "", diagnostic->line, diagnostic->column,
             diagnostic->message);
}

seam_context test_context(test_probe *probe)
{
    return (seam_context){{counting_reallocate, probe}, {capture, probe}};
}

bool test_probe_failed(const test_probe *probe)
{
    return probe->fail_at != 0 && probe->allocations >= probe->fail_at;
}

uint32_t test_rounds(uint32_t usual, uint32_t longer)
{
    return getenv("SEAM_LONG") != NULL ? longer : usual;
}
