// The checks that can be switched on: for unmarked writes, and for races.
#ifndef SEAM_ECS_CHECKS_H
#define SEAM_ECS_CHECKS_H

#include "ecs/queries/walk.h"

// ---- writes.c ----

/// Takes a term's index and its type's name.
#define SEAM_UNMARKED_WRITE "term %u (%s) was written, but it lacks SEAM_WRITE"

/// A component is about to be written. Only while `checks_writes`.
void seam_checks_note_write(seam_world *world, const seam_store *store, seam_place place);

/// The same for a new component, which no system can be racing for.
void seam_checks_mark(seam_world *world, const seam_store *store, seam_place place);

/// Forgets those notes, as a system's turn or an update begins.
void seam_checks_next_turn(seam_world *world);

/// Adds copies of what a walk that has just entered its page may only read, if writes
/// are checked.
void seam_snapshots_take(const seam_walk *walk, seam_arena *arena, seam_snapshot **list);

/// Reports what differs from the copies, and was not noted.
void seam_snapshots_check(seam_world *world, const seam_snapshot *list);

// ---- races.c ----

/// A component is about to be written. Only while the detector is on.
void seam_races_note_write(seam_world *world, seam_entity entity, const seam_store *store);

/// A callback takes a mark when it starts, and closes the writes opened since then when it ends.
uint32_t seam_races_mark(const seam_world *world);
void seam_races_close_writes(seam_world *world, uint32_t mark);

void seam_races_next_frame(seam_world *world);
void seam_world_release_races(seam_world *world);

#endif
