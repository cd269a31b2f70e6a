#ifndef SEAM_ECS_ALLOCATOR_H
#define SEAM_ECS_ALLOCATOR_H

#include <seam/ecs/world.h>

/// The world's allocator, for systems and hooks, which have no caller to tell of a failure: it logs
/// each. Either allocator can free what the other gave. Valid while the world lives.
const seam_allocator *seam_world_logging_allocator(const seam_world *world);

/// For seam_world_create.
seam_allocator seam_logging_allocator(const seam_context *context);

#endif
