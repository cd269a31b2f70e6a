#include "ecs/allocator.h"

#include "ecs/world.h"

static void *reallocate_or_log(void *user, void *memory, size_t size)
{
    const seam_context *context = user;
    if (size == 0) {
        seam_free(&context->allocator, memory);
        return NULL;
    }
    void *block = seam_reallocate(&context->allocator, memory, 1, size);
    if (block == NULL) {
        seam_log(&context->logger, SEAM_SEVERITY_ERROR,
                 "out of memory: a system goes without %zu bytes", size);
    }
    return block;
}

seam_allocator seam_logging_allocator(const seam_context *context)
{
    return (seam_allocator){reallocate_or_log, (void *)context};
}

const seam_allocator *seam_world_allocator(const seam_world *world)
{
    return &world->logging_allocator;
}
