// Physics on Bullet. Link Seam::bullet.
#ifndef SEAM_ADAPTERS_BULLET_H
#define SEAM_ADAPTERS_BULLET_H

#include <seam/physics_adapter.h>

SEAM_BEGIN_DECLARATIONS

/// It takes its memory from the C library, not from the context. Worlds on several threads share
/// nothing.
SEAM_API const seam_physics_adapter *seam_bullet_adapter(void);

SEAM_END_DECLARATIONS

#endif
