// What the files of TwinStickEnemy and Enemy ask of each other.
#ifndef SEAM_ARCADE_COMBAT_ENEMY_H
#define SEAM_ARCADE_COMBAT_ENEMY_H

#include "arcade/shared.h"

// enemy.c

/// Either component, for writing, if the entity has one that chases; or NULL.
seam_chaser *seam_enemy_of(seam_world *world, seam_entity entity);

/// The enemy that a message is about, unless it is dead already.
seam_chaser *seam_enemy_living(const seam_system *system, const seam_message *message);

// enemy_chase.c. The state of the system is a seam_vec3: the middle of all enemies.

void seam_enemy_act(seam_system *system, seam_entity entity, seam_chaser *chaser, float dt);
void seam_enemy_strike(seam_system *system, seam_entity entity, const seam_chaser *chaser);

/// Otherwise its Character would walk on for ever.
void seam_enemy_halt(seam_system *system, seam_entity entity);

// enemy_death.c

/// The listener of health.died.
void seam_enemy_die(void *system, const seam_message *message);
void seam_enemy_decay(seam_system *system, seam_entity entity, seam_chaser *chaser, float dt);

#endif
