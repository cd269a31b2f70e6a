// What the components take from the physics port, besides <seam/physics.h>.
#ifndef SEAM_PHYSICS_INTERNAL_H
#define SEAM_PHYSICS_INTERNAL_H

#include <seam/physics.h>

extern const seam_character seam_usual_character;

/// A frame of the world, as seen from a pose.
seam_joint_frame seam_joint_frame_relative(seam_joint_frame pose, seam_joint_frame world);

/// The shortest turn that takes X to an axis.
seam_quat seam_joint_turn_to(seam_vec3 axis);

// ---- Resuming ----
// Carrying contacts over from bodies that are gone to those that take their place, as loading a
// saved game does.

/// Counts the contacts that have begun and not ended, and copies them unless `contacts` is NULL.
uint32_t seam_physics_list_open_contacts(const seam_physics *physics, seam_contact *contacts);

/// Forgets the open contacts whose bodies are both gone.
void seam_physics_begin_resuming(seam_physics *physics);

/// Opens a contact between the bodies that have its `users` in the next step, without its beginning
/// again. It ends in that step if they are apart or missing. Fails when memory has run out.
bool seam_physics_resume_contact(seam_physics *physics, const seam_contact *contact);

#endif
