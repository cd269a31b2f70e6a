// Scenes of N entities: some shapes that are hard to keep linear, and each component's example.
#include "growth.h"

#include <seam/adapters/mock.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Each entity is built on one prefab, and adds its place and perhaps more.
typedef struct scene_shape {
    const char *name;
    uint32_t count;
    const char *components; ///< Of the prefab.
    seam_vec3 (*place)(const growth_run *run, uint32_t index);
    /// Each is optional, and ends whatever it writes with a comma.
    void (*write_keys)(FILE *text, uint32_t index);
    void (*write_components)(FILE *text, uint32_t index);
    const char *other; ///< One more entity. NULL is a player, who stands aside.
} scene_shape;

static const char PLAYER[] =
    SEAM_JSON({"tags": ["player"], "components": {"MeshPrimitive": {"position": [-5, 1, -5]}}});

// ---- Playing ----

static void write_entity(FILE *text, const growth_run *run, const scene_shape *shape,
                         uint32_t index)
{
    fprintf(text, ",\n\"e%u\": {\"prefab\": \"Thing\", ", index);
    if (shape->write_keys != NULL) {
        shape->write_keys(text, index);
    }
    fputs("\"components\": {", text);
    if (shape->write_components != NULL) {
        shape->write_components(text, index);
    }
    const seam_vec3 place = shape->place(run, index);
    fprintf(text, "\"Transform\": {\"position\": [%g, %g, %g]}}}", place.x, place.y, place.z);
}

/// The caller frees its `data`, which is NULL when memory has run out.
static seam_bytes write_scene(const growth_run *run, const scene_shape *shape)
{
    seam_bytes scene = {0};
    FILE *text = open_memstream(&scene.data, &scene.size);
    if (text == NULL) {
        return scene;
    }
    fprintf(text, "{\"prefabs\": {\"Thing\": {\"components\": %s}}, \"entities\": {\"Player\": %s",
            shape->components, shape->other != NULL ? shape->other : PLAYER);
    for (uint32_t i = 0; i < run->count; i++) {
        write_entity(text, run, shape, i);
    }
    fputs("}}", text);
    fclose(text);
    return scene;
}

static const seam_instance *load(const growth_run *run, seam_bytes text)
{
    seam_loader *loader = seam_game_loader(run->game);
    const seam_scene *scene =
        text.data != NULL ? seam_loader_load_text(loader, NULL, text.data, text.size) : NULL;
    return scene != NULL ? seam_loader_instantiate(loader, seam_scene_name(scene), NULL) : NULL;
}

static void play_scene(growth_run *run, const void *shape)
{
    const seam_bytes text = write_scene(run, shape);
    static const char keys[] = "0 down KeyW\n0 down ArrowUp\n";
    growth_require(run,
                   seam_input_play(seam_world_input(run->world), "keys", keys, strlen(keys), NULL));
    growth_begin_making(run);
    const seam_instance *instance = load(run, text);
    growth_end_making(run);
    free(text.data);
    growth_require(run, instance != NULL && instance->entity_count == run->count + 1);
    growth_begin_removing(run);
    for (uint32_t i = 0; instance != NULL && !run->has_failed && i < run->count; i++) {
        seam_entity_destroy(run->world, instance->entities[1 + growth_removal_order(run, i)]);
    }
    growth_end_removing(run);
}

static growth_case case_of(const scene_shape *shape)
{
    return (growth_case){shape->name, shape->count, play_scene, shape};
}

// ---- Shapes ----

static seam_vec3 along_x(const growth_run *run, uint32_t index)
{
    (void)run;
    return (seam_vec3){2.0F * index, 0, 0};
}

static seam_vec3 along_z(const growth_run *run, uint32_t index)
{
    (void)run;
    return (seam_vec3){0, 0, 2.0F * index};
}

static seam_vec3 in_one_spot(const growth_run *run, uint32_t index)
{
    (void)run;
    (void)index;
    return (seam_vec3){2, 0, 0};
}

static void write_parent(FILE *text, uint32_t index)
{
    if (index > 0) {
        fprintf(text, "\"parent\": \"e%u\", ", index - 1);
    }
}

static void write_other_as_parent(FILE *text, uint32_t index)
{
    (void)index;
    fputs("\"parent\": \"Player\", ", text);
}

static void write_enemy_tag(FILE *text, uint32_t index)
{
    (void)index;
    fputs("\"tags\": [\"enemy\"], ", text);
}

static void write_hunter_or_prey_tag(FILE *text, uint32_t index)
{
    fprintf(text, "\"tags\": [\"%s\"], ", index % 2 ? "enemy" : "villager");
}

static void write_hunter(FILE *text, uint32_t index)
{
    fputs(index % 2 ? "\"TwinStickEnemy\": {\"targetTag\": \"villager\"}, " : "", text);
}

static void write_nameplate(FILE *text, uint32_t index)
{
    fprintf(text, "\"Nameplate\": {\"text\": \"t%u\"}, ", index);
}

static void write_some_of_ten(FILE *text, uint64_t chosen)
{
    static const char *const ten[] = {"Shadow",   "Spin",  "Health", "HealthBar", "Collectible",
                                      "Obstacle", "Burst", "Jump",   "Movement",  "Enemy"};
    for (uint32_t i = 0; i < SEAM_COUNT(ten); i++) {
        if (chosen >> i & 1) {
            fprintf(text, "\"%s\": {}, ", ten[i]);
        }
    }
}

static void write_mixed(FILE *text, uint32_t index)
{
    write_some_of_ten(text, (uint64_t)index * 2654435761U >> 7);
}

static void write_unmixed(FILE *text, uint32_t index)
{
    (void)index;
    write_some_of_ten(text, UINT64_MAX);
}

// clang-format off
static const char BOX[] = SEAM_JSON({"MeshPrimitive": {}});
static const char WALL[] =
    SEAM_JSON({"MeshPrimitive": {}, "Physics": {"shapeType": "box", "motionType": "static"}});
static const char BALL[] = SEAM_JSON({"components": {
    "MeshPrimitive": {"primitive": "sphere", "position": [0, 9, 0]}, "Physics": {"canSleep": false}}});
static const char CHASER[] = SEAM_JSON({"MeshPrimitive": {}, "TwinStickEnemy": {}});

static const scene_shape mixed = {"mixed", 1000, BOX, growth_place, NULL, write_mixed};
static const scene_shape unmixed = {"unmixed", 1000, BOX, growth_place, NULL, write_unmixed};

static const scene_shape shapes[] = {
    {"walls_along_x", 1000, WALL, along_x, .other = BALL},
    {"walls_along_z", 1000, WALL, along_z, .other = BALL},
    {"mesh_colliders", 1000, SEAM_JSON({"MeshPrimitive": {"primitive": "sphere"},
                                        "Physics": {"shapeType": "mesh", "motionType": "static"}}),
     growth_place},
    {"nameplates", 1000, BOX, growth_place, NULL, write_nameplate},
    {"neon", 1000, SEAM_JSON({"NeonSign": {"text": "OPEN"}}), growth_place},
    {"pools", 1000, SEAM_JSON({"MeshPrimitive": {}, "Pool": {"size": 2}}), in_one_spot},
    {"pool_of_many_parts", 1000, BOX, growth_place, write_other_as_parent,
     .other = SEAM_JSON({"components": {"Pool": {"size": 2}}})},
    {"enemies_one_spot", 500, CHASER, in_one_spot, write_enemy_tag},
    {"enemies_many_targets", 1000, BOX, growth_place, write_hunter_or_prey_tag, write_hunter},
    {"deep", 100, SEAM_JSON({"MeshPrimitive": {}, "Collectible": {}, "Health": {}, "HealthBar": {}}),
     in_one_spot, write_parent},
    {"deep_enemies", 100, CHASER, in_one_spot, write_parent},
    {"deep_bodies", 100, SEAM_JSON({"MeshPrimitive": {}, "Physics": {}}), in_one_spot, write_parent},
};
// clang-format on

bool growth_of_scenes(const bench_options *options)
{
    const growth_case mixtures[] = {case_of(&mixed), case_of(&unmixed)};
    bool passed = growth_measure(options, &mixtures[0]);
    passed = growth_measure(options, &mixtures[1]) && passed;
    passed = growth_compare_memory(options, &mixtures[0], &mixtures[1]) && passed;
    for (uint32_t i = 0; i < SEAM_COUNT(shapes); i++) {
        const growth_case chosen = case_of(&shapes[i]);
        passed = growth_measure(options, &chosen) && passed;
    }
    return passed;
}

// ---- Components ----

static void name_pool(FILE *text, uint32_t index)
{
    fprintf(text, "\"Pool\": {\"name\": \"p%u\"}, ", index);
}

static void name_entity_pool(FILE *text, uint32_t index)
{
    fprintf(text, "\"EntityPool\": {\"pool\": \"p%u\"}, ", index);
}

/// Some examples make hundreds of things each. N is 1,000, or less if 10 N would pass 200 MB.
static bool choose_count(const bench_options *options, growth_case *chosen)
{
    growth_costs few;
    growth_costs more;
    if (!growth_play(options, chosen, 50, &few) || !growth_play(options, chosen, 100, &more)) {
        return false;
    }
    const double each = (more.of[GROWTH_MEMORY] - few.of[GROWTH_MEMORY]) / 50;
    while (chosen->count > 10 && 10 * chosen->count * each > 200) {
        chosen->count /= 10;
    }
    return true;
}

static bool measure_component(const bench_options *options, const seam_registration *component)
{
    scene_shape shape = {component->type->name, 1000, component->example, growth_place};
    // No two pools may have one name.
    if (strstr(component->example, "\"Pool\"") != NULL) {
        shape.write_components = name_pool;
    } else if (strstr(component->example, "\"EntityPool\"") != NULL) {
        shape.write_components = name_entity_pool;
    }
    growth_case chosen = case_of(&shape);
    return !bench_wants(options, shape.name) ||
           ((options->quick || choose_count(options, &chosen)) && growth_measure(options, &chosen));
}

bool growth_of_components(const bench_options *options)
{
    seam_game *game = seam_game_create(&(seam_game_desc){seam_mock_adapter()}, NULL);
    uint32_t count = 0;
    const seam_registration *components =
        game != NULL ? seam_loader_registrations(seam_game_loader(game), &count) : NULL;
    bool passed = game != NULL;
    for (uint32_t i = 0; i < count; i++) {
        passed = measure_component(options, &components[i]) && passed;
    }
    seam_game_destroy(game);
    return passed;
}
