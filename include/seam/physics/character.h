// Characters: bodies that walk. <seam/physics.h> says how these calls fail.
//
// A body whose motion is SEAM_MOTION_CHARACTER is moved by shape casts, not by the engine's solver.
// It stands along +Y, slides along walls, climbs steps and slopes, rides what it stands on, and
// pushes dynamic bodies by its mass. A flat one is seen from the side, and walks along X. With no
// gravity on it, it is seen from above: it walks along X and Y, and does not jump.
//
//     seam_character hero;
//     seam_body_get_character(physics, body, &hero);
//     hero.walk = (seam_vec2){5, 0};
//     seam_character_jump(&hero, 9);
//     seam_body_set_character(physics, body, &hero);
#ifndef SEAM_PHYSICS_CHARACTER_H
#define SEAM_PHYSICS_CHARACTER_H

#include <seam/physics/body.h>

SEAM_BEGIN_DECLARATIONS

/// How a character moves, what it is told, and how it stands. It is also the component "Character".
/// Start from seam_character_defaults().
typedef struct seam_character {
    float step_height; ///< While `has_step_height` is false, a quarter of its height.
    float max_slope;   ///< In radians.
    float coyote_time; ///< The seconds after it leaves the ground in which it can still jump.
    float jump_buffer; ///< The seconds for which a jump waits for the ground.
    float jump_cut;    ///< The share of its rising speed that a jump keeps when it is ended.
    float braking;     ///< How fast the ground takes `drift` away, in units a second squared.
    float gravity_scale;
    float floor_y; ///< While `has_floor`, it stands at this height where no body is higher.

    /// Its speed along X and Z, or for a flat one X and Y, until another is written. A jump while
    /// that points down drops it through the one-way body that it stands on.
    seam_vec2 walk;
    /// The jump that it was last asked for, and the seconds that this will still wait.
    float jump_speed, jump_gravity, jump_wait;

    seam_vec3 velocity; ///< How it moved in the last step, all told.
    seam_vec3 drift;    ///< Its speed besides walking and riding: from falls, jumps and impulses.
    seam_vec3 ground_normal;
    float air_seconds;

    bool has_step_height, has_floor;
    bool wants_jump, ends_jump;
    bool is_grounded;
    bool is_jumping; ///< From a jump until it lands.
    bool has_jumped; ///< A jump began in the last step.
} seam_character;

/// It climbs slopes of 50 degrees, and has a tenth of a second for a late or an early jump.
SEAM_API seam_character seam_character_defaults(void);

/// Asks for a jump that starts at this speed. It falls by the world's gravity, unless
/// `jump_gravity` is then set to another.
SEAM_API void seam_character_jump(seam_character *character, float speed);

/// Ends that jump early, as when its key is let go, so that it is lower.
SEAM_API void seam_character_end_jump(seam_character *character);

/// A new character has the defaults. Both fail for a body of another motion.
SEAM_API bool seam_body_get_character(seam_physics *physics, seam_body body,
                                      seam_character *character);
SEAM_API bool seam_body_set_character(seam_physics *physics, seam_body body,
                                      const seam_character *character);

/// The sides of the box around a character, which is centred on its body's position.
SEAM_API bool seam_body_get_character_size(seam_physics *physics, seam_body body, seam_vec3 *size);

SEAM_END_DECLARATIONS

#endif
