// Keys of the scene format that have no effect, and so no field. Files keep them all the same.
#include "scene/fields.h"

#include <string.h>

static const seam_ignored_key ignored_keys[] = {
    {"ArcCamera", "idleSeconds", "panningInertia", SEAM_KIND_DOUBLE, 0.9},
    {"ArcCamera", "idleSeconds", "speed", SEAM_KIND_DOUBLE, 1},
    {"DirectionalLight", "position", "shadowMinZ", SEAM_KIND_DOUBLE, 0},
    {"DirectionalLight", "position", "shadowMaxZ", SEAM_KIND_DOUBLE, 100},
    {"EnemySpawner", "enemyColor", "enemyDiameter", SEAM_KIND_DOUBLE, 1.2},
    {"GlowLayer", "enabled", "samples", SEAM_KIND_DOUBLE, 0},
    {"Material", "vScale", "ambientColor", SEAM_KIND_RGB},
    {"Material", "vScale", "maxSimultaneousLights", SEAM_KIND_DOUBLE, 4},
    {"Mesh", "fit", "instanced", SEAM_KIND_BOOL},
    {"MeshPrimitive", "autoCreate", "size", SEAM_KIND_DOUBLE, 10},
    {"NeonSign", "spotExponent", "extruded", SEAM_KIND_BOOL},
    {"NeonSign", "spotExponent", "depth", SEAM_KIND_DOUBLE, 0.08},
    {"NeonSign", "spotExponent", "fontUrl", SEAM_KIND_JSON},
    {"SaveLoad", "storageKey", "slots", SEAM_KIND_JSON},
    {"Skybox", "followLight", "size", SEAM_KIND_DOUBLE, 800},
    {"TwinStickShooter", "bulletColor", "bulletSize", SEAM_KIND_DOUBLE, 0.5},
};

seam_ignored_keys seam_ignored_keys_of(const seam_type *type)
{
    seam_ignored_keys found = {0};
    for (uint32_t i = 0; type->name != NULL && i < SEAM_COUNT(ignored_keys); i++) {
        if (seam_same_name(ignored_keys[i].type, type->name) && found.count++ == 0) {
            found.keys = &ignored_keys[i];
        }
    }
    // A game's own type may have the same name.
    found.after = found.count > 0 ? seam_type_find_field(type, found.keys->after) : NULL;
    return found.after != NULL ? found : (seam_ignored_keys){0};
}

const seam_ignored_key *seam_find_ignored_key(const seam_type *type, const char *key)
{
    const seam_ignored_keys all = seam_ignored_keys_of(type);
    for (uint32_t i = 0; i < all.count; i++) {
        if (seam_equal_ignoring_case(all.keys[i].name, key, strlen(key))) {
            return &all.keys[i];
        }
    }
    return NULL;
}

bool seam_ignored_key_is_default(const seam_ignored_key *key, seam_json value)
{
    switch (seam_json_kind_of(value)) {
    case SEAM_JSON_NUMBER:
        return key->kind != SEAM_KIND_JSON && seam_json_number(value) == key->number;
    case SEAM_JSON_ARRAY:
        SEAM_FOR_EACH_JSON (part, value) {
            if (!seam_ignored_key_is_default(key, part)) {
                return false;
            }
        }
        return key->kind == SEAM_KIND_RGB;
    default:
        return seam_json_kind_of(value) == SEAM_JSON_BOOL && !seam_json_bool(value) &&
               key->kind == SEAM_KIND_BOOL;
    }
}

void seam_put_ignored_key(seam_json_writer *json, const seam_ignored_key *key)
{
    if (key->kind == SEAM_KIND_JSON) {
        return;
    }
    seam_json_put_key(json, key->name);
    if (key->kind == SEAM_KIND_RGB) {
        seam_json_begin_array(json);
        for (uint32_t i = 0; i < 3; i++) {
            seam_json_put_double(json, 0);
        }
        seam_json_end(json);
    } else if (key->kind == SEAM_KIND_BOOL) {
        seam_json_put_bool(json, false);
    } else {
        seam_json_put_double(json, key->number);
    }
}
