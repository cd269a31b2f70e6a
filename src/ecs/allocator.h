#ifndef SEAM_ECS_ALLOCATOR_H
#define SEAM_ECS_ALLOCATOR_H

#include <seam/ecs/world.h>

/// For seam_world_create.
seam_allocator seam_logging_allocator(const seam_context *context);

#endif
