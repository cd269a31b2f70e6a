// Carrying contacts over from bodies that are gone to those that take their place, as loading a
// saved game does.
#ifndef SEAM_PHYSICS_INTERNAL_H
#define SEAM_PHYSICS_INTERNAL_H

#include <seam/physics.h>

/// The contacts that have begun and not ended; valid until the next call to the port.
const seam_contact *seam_physics_open_contacts(const seam_physics *physics, uint32_t *count);

/// Forgets the open contacts whose bodies are both gone.
void seam_physics_begin_resuming(seam_physics *physics);

/// Opens a contact between the bodies that have its `users` in the next step, without its beginning
/// again. It ends in that step if they are apart or missing. Fails when memory has run out.
bool seam_physics_resume_contact(seam_physics *physics, const seam_contact *contact);

#endif
