#include "scene/internal.h"

#include "base/internal.h"
#include "scene/fields.h"
#include "scene/scene.h"

#include <string.h>

static uint64_t hash_of(const char *text)
{
    return text != NULL ? seam_hash_text(text, strlen(text)) : 0;
}

void seam_fingerprint_add_hash(seam_fingerprint *print, uint32_t hash)
{
    uint32_t place = print->count;
    while (place > 0 && print->hashes[place - 1] > hash) {
        place--;
    }
    if (place == SEAM_FINGERPRINT_SIZE || (place > 0 && print->hashes[place - 1] == hash)) {
        return;
    }
    print->count += print->count < SEAM_FINGERPRINT_SIZE;
    memmove(print->hashes + place + 1, print->hashes + place,
            (print->count - 1 - place) * sizeof hash);
    print->hashes[place] = hash;
}

void seam_fingerprint_add(seam_fingerprint *print, const char *name)
{
    seam_fingerprint_add_hash(print, (uint32_t)hash_of(name));
}

/// How many of its hashes lie in the range that the other holds in full.
static uint32_t count_comparable(const seam_fingerprint *print, const seam_fingerprint *other)
{
    uint32_t count = print->count;
    while (other->count == SEAM_FINGERPRINT_SIZE && count > 0 &&
           print->hashes[count - 1] > other->hashes[other->count - 1]) {
        count--;
    }
    return count;
}

static float share(uint32_t part, uint32_t whole)
{
    return whole != 0 ? (float)part / (float)whole : 1;
}

seam_likeness seam_fingerprint_compare(const seam_fingerprint *a, const seam_fingerprint *b)
{
    const uint32_t a_count = count_comparable(a, b);
    const uint32_t b_count = count_comparable(b, a);
    uint32_t shared = 0;
    for (uint32_t i = 0, j = 0; i < a_count && j < b_count;) {
        const uint32_t first = a->hashes[i];
        const uint32_t second = b->hashes[j];
        shared += first == second;
        i += first <= second;
        j += second <= first;
    }
    return (seam_likeness){share(shared, a_count + b_count - shared),
                           share(shared, a_count < b_count ? a_count : b_count)};
}

seam_scene_traits seam_traits_of_scene(const seam_scene *scene)
{
    const seam_scene_info *info = &scene->keys.info;
    seam_scene_traits traits = {hash_of(info->name), hash_of(info->game_title),
                                hash_of(info->scene_title)};
    for (uint32_t i = 0; i < scene->record_count; i++) {
        if (!seam_details_of(&scene->records[i])->keys.anonymous) {
            seam_fingerprint_add(&traits.entities, scene->records[i].name);
        }
    }
    return traits;
}

static seam_json find_key(seam_json object, const char *name)
{
    return seam_find_member(object, &(seam_field){name});
}

static uint64_t hash_of_key(seam_json root, const char *name)
{
    const seam_json value = find_key(root, name);
    return seam_json_kind_of(value) == SEAM_JSON_STRING ? hash_of(seam_json_string(value)) : 0;
}

seam_scene_traits seam_traits_of_json(seam_json root)
{
    seam_scene_traits traits = {hash_of_key(root, "name"), hash_of_key(root, "gameTitle"),
                                hash_of_key(root, "sceneTitle")};
    const seam_json entities = find_key(root, "entities");
    for (seam_json entity = seam_json_first(entities);
         seam_json_exists(entity) && seam_json_kind_of(entities) == SEAM_JSON_OBJECT;
         entity = seam_json_next(entity)) {
        const seam_json anonymous = find_key(entity, "anonymous");
        if (seam_json_kind_of(anonymous) != SEAM_JSON_BOOL || !seam_json_bool(anonymous)) {
            seam_fingerprint_add(&traits.entities, seam_json_key(entity));
        }
    }
    return traits;
}
