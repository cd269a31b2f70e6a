// Particles: unlit squares that face the viewer, fly and fade.
//
// They move only in seam_renderer_advance, so a seed and a series of steps always give one frame.
// An emitter is sorted as a whole among what is blended; its own particles are drawn oldest first.
#ifndef SEAM_RENDER_PARTICLES_H
#define SEAM_RENDER_PARTICLES_H

#include <seam/render/renderer.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_PARTICLES 1000000

/// Start from seam_particles_defaults(). Each particle draws its own value from every range.
typedef struct seam_particles_desc {
    seam_vec3 position;
    float radius;        ///< They are born within this of `position`.
    seam_vec3 direction; ///< Any length; zero is up.
    float spread;        ///< The widest angle from `direction`: pi is all round.
    float min_speed, max_speed;
    float min_life, max_life; ///< In seconds.
    float start_size, end_size;
    seam_rgba start_color, end_color;
    seam_vec3 gravity;
    float drag; ///< Speed falls by exp(-drag) each second.
    float rate; ///< Of an emitter: births each second. At 0 it pauses.
    /// The size of a burst, or the most that an emitter has alive; up to SEAM_MAX_PARTICLES.
    uint32_t count;
    bool additive;
    bool glows;           ///< See seam_glow.
    seam_texture texture; ///< Null is a soft dot.
    uint64_t seed;
} seam_particles_desc;

/// 100 additive sparks, 50 a second, that fly all round at 1 to 3 units a second, live 0.5 to
/// 1 second, shrink from 0.3 to 0.05, and go from yellow to clear red.
SEAM_API seam_particles_desc seam_particles_defaults(void);

/// Releases `count` particles at once. When the last has died, a later burst reuses their memory.
SEAM_API bool seam_renderer_burst(seam_renderer *renderer, const seam_particles_desc *desc);

SEAM_API seam_emitter seam_emitter_create(seam_renderer *renderer, const seam_particles_desc *desc);

/// Its particles go with it.
SEAM_API bool seam_emitter_destroy(seam_renderer *renderer, seam_emitter emitter);

/// Particles that are alive keep their places and speeds. The seed is not read again.
SEAM_API bool seam_emitter_set(seam_renderer *renderer, seam_emitter emitter,
                               const seam_particles_desc *desc);
SEAM_API bool seam_emitter_set_position(seam_renderer *renderer, seam_emitter emitter,
                                        seam_vec3 position);

/// How many are alive.
SEAM_API bool seam_emitter_get_count(seam_renderer *renderer, seam_emitter emitter,
                                     uint32_t *count);

SEAM_END_DECLARATIONS

#endif
