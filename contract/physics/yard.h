// Where the physics cases play. Each starts with gravity of 10 and a floor whose top is at y = 0.
#ifndef SEAM_CONTRACT_YARD_H
#define SEAM_CONTRACT_YARD_H

#include "../verdict.h"

#include <seam/physics.h>

#include <math.h>

#define AT(x, y, z) ((seam_vec3){x, y, z})
#define EXPECT(test, condition) seam_verdict_expect(&(test)->judge, condition, #condition)
#define EXPECT_NEAR(test, actual, expected, tolerance)                                             \
    seam_verdict_expect_near(&(test)->judge, actual, expected, tolerance, #actual)

typedef struct yard {
    verdict judge;
    seam_physics *physics;
    seam_body floor;
    uint32_t began, ended; ///< Contacts so far.
    seam_contact last;
} yard;

typedef struct yard_case {
    const char *name;
    void (*run)(yard *test);
} yard_case;

/// Each ends with a NULL name.
extern const yard_case seam_body_cases[], seam_stability_cases[], seam_collider_cases[],
    seam_joint_cases[], seam_query_cases[], seam_character_cases[];

/// The defaults, but with no bounce.
seam_body_desc seam_yard_body(seam_collider_kind kind, seam_vec3 position);

/// A box of this size, with the defaults of a scene, which bounce.
seam_body_desc seam_yard_box(seam_vec3 position, seam_vec3 size);

seam_body seam_yard_add(const yard *test, seam_body_desc desc);
seam_body_state seam_yard_state(const yard *test, seam_body body);

/// Lays a level square mesh about the origin in place of the floor.
void seam_yard_lay_grid(yard *test, float side, uint32_t cells, float friction, float restitution);

/// Gives the yard the gravity of a scene, which is 30, and a floor that bounces as a scene's does.
void seam_yard_act_as_scene(const yard *test);

void seam_yard_step(yard *test, float seconds);

/// In steps of a sixtieth of a second.
void seam_yard_run(yard *test, float seconds);

#endif
