// The race detector.
#ifndef SEAM_ECS_RACES_H
#define SEAM_ECS_RACES_H

#include "ecs/world.h"

/// A component is about to be written. Only while the detector is on.
void seam_races_note_write(seam_world *world, seam_entity entity, const seam_store *store);

/// A callback takes a mark when it starts, and closes the writes opened since then when it ends.
uint32_t seam_races_mark(const seam_world *world);
void seam_races_close_writes(seam_world *world, uint32_t mark);

void seam_races_next_frame(seam_world *world);
void seam_world_release_races(seam_world *world);

#endif
