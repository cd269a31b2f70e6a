// Unit boxes on a floor in Bullet's own world, with nothing of Seam's in between.
#ifndef BENCH_PHYSICS_BARE_BULLET_H
#define BENCH_PHYSICS_BARE_BULLET_H

#include "stage.h"

SEAM_BEGIN_DECLARATIONS

typedef struct bare_bullet bare_bullet;

bare_bullet *bare_bullet_create(void);
void bare_bullet_destroy(bare_bullet *self);

/// Only of a box that is static, or that cannot sleep.
void bare_bullet_add(bare_bullet *self, const seam_body_desc *desc);

void bare_bullet_step(bare_bullet *self);

/// Of the body that was added last.
float bare_bullet_height(const bare_bullet *self);

SEAM_END_DECLARATIONS

#endif
