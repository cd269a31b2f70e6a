// Emitters and bursts, each drawn as one instance set.
#ifndef SEAM_RENDER_EFFECTS_PARTICLES_H
#define SEAM_RENDER_EFFECTS_PARTICLES_H

#include "base/internal.h"

#include <seam/render.h>

typedef struct seam_particle {
    seam_vec3 position, velocity;
    float age;  ///< From 0 at birth to 1 at death.
    float pace; ///< What a second adds to that.
} seam_particle;

typedef struct seam_emitter_record {
    uint64_t id;
    uint32_t mesh;
    bool is_burst;
    seam_particles_desc desc;
    seam_random random;
    float births_due;         ///< Below 1.
    seam_particle *particles; ///< Oldest first.
    uint32_t count, capacity;
} seam_emitter_record;

typedef struct seam_particles {
    seam_handle_pool emitters;
    uint64_t dot; ///< The texture of those that have none; 0 until it is needed.
} seam_particles;

void seam_particles_advance(seam_renderer *renderer, float seconds);

/// Writes every instance set, facing a view.
void seam_particles_face(seam_renderer *renderer, const seam_camera_axes *viewer);

/// Leaves their meshes and instance sets alone.
void seam_particles_release(seam_particles *particles, const seam_allocator *allocator);

#endif
