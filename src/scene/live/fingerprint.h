// A set of names in bounded space, to tell whether two scenes are versions of one.
#ifndef SEAM_SCENE_LIVE_FINGERPRINT_H
#define SEAM_SCENE_LIVE_FINGERPRINT_H

#include "json/internal.h"

#include <seam/scene.h>

#define SEAM_FINGERPRINT_SIZE 128

/// The smallest hashes of the names, in order (a bottom-k sketch). The zero value is empty.
typedef struct seam_fingerprint {
    uint32_t hashes[SEAM_FINGERPRINT_SIZE];
    uint32_t count;
} seam_fingerprint;

void seam_fingerprint_add_hash(seam_fingerprint *print, uint32_t hash);
void seam_fingerprint_add(seam_fingerprint *print, const char *name);

/// Each is from 0 to 1, and is 1 when there is nothing to count.
typedef struct seam_likeness {
    float similarity; ///< The share of all their names that both have.
    float overlap;    ///< The share of the smaller set that the other has.
} seam_likeness;

seam_likeness seam_fingerprint_compare(const seam_fingerprint *a, const seam_fingerprint *b);

/// What a saved game has in common with the scene that it was made in.
typedef struct seam_scene_traits {
    uint64_t name, game_title, scene_title; ///< Hashes; 0 for none.
    seam_fingerprint entities;              ///< Of those that have names.
} seam_scene_traits;

seam_scene_traits seam_traits_of_scene(const seam_scene *scene);
seam_scene_traits seam_traits_of_json(seam_json root);

#endif
