#include "trial.h"

#include "arena.h"
#include "base/internal.h"

#include <seam/adapters/soft.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    STEPS_PER_SECOND = 10, // Long steps, so that the slowest default has its turn in a few.
    STEPS = 18,
    SAVED_AT = 4,
    WIDTH = 64,
    HEIGHT = 64,
};

// ---- The scene ----

static const struct {
    const seam_type *type;
    const char *fields;
} hosts[] =
    {
        [HOST_PRIMITIVE] = {&seam_mesh_primitive_type, ""},
        [HOST_MODEL] = {&seam_mesh_model_type, "'src': 'model.gltf'"},
        [HOST_SPRITE] = {&seam_sprite_type, "'size': [12, 6]"},
        [HOST_EMPTY] = {NULL},
},
  rules[] = {
      {&seam_arc_camera_type, "'distance': 9"},
      {&seam_score_type, ""},
      {&seam_bullet_pool_type, "'poolSize': 2"},
};

// clang-format off
static const char stage[] =
    ENTITY("Floor", AT(0, -1, 0) ", 'MeshPrimitive': {'primitive': 'ground', 'width': 60, 'depth': 60,"
                    "'color': '#585'}, 'Shadow': {'castShadow': false}")
    TAGGED("Player", "player", AT(-0.9, 0, 0) ", 'MeshPrimitive': {'material': {'emissiveColor':"
                               "'#00f'}}, 'Health': {'hp': 100}")
    TAGGED("Foe", "enemy", AT(6, 0, 0) ", 'MeshPrimitive': {}, 'Health': {'hp': 100}")
    ENTITY("Gunner", AT(0.3, 0, 2) ", 'TwinStickShooter': {'muzzleFlash': false, 'speed': 2}")
    ENTITY("Rival", AT(0.3, 0, -2) ", 'TwinStickShooter': {'fireRate': 0, 'muzzleFlash': false, 'speed': 2}")
    ENTITY("Base", AT(0, 0.3, 0))
    ENTITY("Mark", AT(20, 20, 0) ", 'Sprite': {'size': [8, 8], 'color': '#f0f'}")
    ENTITY("Pool", "'EntityPool': {'pool': 'enemy', 'size': 1, 'components': {'Transform': {}}}");
static const char flat_stage[] =
    TAGGED("Twin", "player", AT(-0.9, 0, 0) ", 'Sprite': {'size': [1, 3], 'visible': false}");
// clang-format on

bool trial_host_has(test_host host, const seam_type *type)
{
    return hosts[host].type == type;
}

bool trial_stage_has(const seam_type *type)
{
    for (uint32_t i = 0; i < SEAM_COUNT(rules); i++) {
        if (rules[i].type == type) {
            return true;
        }
    }
    return false;
}

/// The player touches the subject from the start, which leaves a NavAgent nothing to chase.
static const char *fields_of(const seam_type *type)
{
    return type == &seam_nav_agent_type ? "'patrol': [[-0.3, 0, 0], [0, 0, 0]], 'pauseSeconds': 0.3"
                                        : "";
}

static char *write_scene(const test_trial *trial)
{
    FILE *text = test_text_open();
    (void)fprintf(text, "{'entities': {%s%s 'Rules': {'components': {", stage,
                  trial->host == HOST_SPRITE ? flat_stage : "");
    for (uint32_t i = 0; i < SEAM_COUNT(rules); i++) {
        const seam_type *type = rules[i].type;
        if (type != trial->types[0] && type != trial->types[1] && type != trial->absent) {
            (void)fprintf(text, "'%s': {%s},", type->name, rules[i].fields);
        }
    }
    (void)fputs("}}, 'Subject': {'parent': 'Base', 'components': {", text);
    if (hosts[trial->host].type != NULL) {
        (void)fprintf(text, "'%s': {%s},", hosts[trial->host].type->name,
                      hosts[trial->host].fields);
    }
    for (uint32_t i = 0; i < 2; i++) {
        if (trial->types[i] != NULL) {
            (void)fprintf(text, "'%s': {%s},", trial->types[i]->name, fields_of(trial->types[i]));
        }
    }
    const seam_type *disabled = trial->disables_first ? trial->types[0] : NULL;
    (void)fprintf(text, disabled != NULL ? "}, 'disabled': ['%s']}}}" : "}}}}",
                  disabled != NULL ? disabled->name : "");
    return arena_quote(test_text_close(text));
}

// ---- Playing ----

typedef struct play {
    test_probe probe;
    seam_game *game;
    seam_world *world;
    uint64_t hash;
    /// How often each event came once the game was under way: about others, and about the subject.
    uint16_t heard[512][2];
} play;

static void mix(play *run, const void *bytes, size_t size)
{
    run->hash = seam_hash_number(run->hash) ^ seam_hash_text(bytes, size);
}

/// The subject, or the slot of its Pool that stands for it.
static seam_entity subject_of(const play *run)
{
    const seam_entity slot = seam_entity_find(run->world, "Subject-15");
    return slot.id != 0 ? slot : seam_entity_find(run->world, "Subject");
}

static void count_event(void *user, const seam_message *message)
{
    play *run = user;
    assert_in_range(message->event.id, 1, SEAM_COUNT(run->heard) - 1);
    run->heard[message->event.id][message->entity.id == subject_of(run).id]++;
}

static void open_game(play *run)
{
    *run = (play){0};
    const seam_game_desc desc = {seam_soft_adapter(),
                                 .physics = seam_bullet_adapter(),
                                 .width = WIDTH,
                                 .height = HEIGHT,
                                 .threads = 1,
                                 .steps_per_second = STEPS_PER_SECOND,
                                 .waits_for_assets = true,
                                 .saves = "unused",
                                 .context = test_context(&run->probe)};
    run->game = seam_game_create(&desc, NULL);
    assert_non_null(run->game);
    run->world = seam_game_world(run->game);
    seam_world_allow_interpolation(run->world, false);
}

static void start(play *run, const char *scene, const char *keys)
{
    seam_loader *loader = seam_game_loader(run->game);
    const seam_scene *read =
        seam_loader_load_text(loader, test_scratch_path("scene.json"), scene, strlen(scene));
    assert_non_null(read);
    assert_non_null(seam_loader_instantiate(loader, seam_scene_name(read), NULL));
    assert_true(seam_input_play(seam_world_input(run->world), "keys", keys, strlen(keys), NULL));
}

static void close_game(play *run, bool may_warn)
{
    if (run->probe.errors != 0 || (run->probe.warnings != 0 && !may_warn)) {
        fail_msg("%s", run->probe.log);
    }
    seam_game_destroy(run->game);
    assert_int_equal(run->probe.live_bytes, 0);
}

static void emit(const play *run, const char *event, const void *payload)
{
    seam_bus *bus = seam_world_bus(run->world);
    assert_true(seam_bus_emit(bus, seam_bus_find(bus, event), subject_of(run), payload));
}

/// What other parts of a game would ask of the subject.
static void prod(const play *run, uint32_t step)
{
    if (step == 1 && seam_pool_find(run->world, "Subject").id != 0) {
        emit(run, "pool.spawn", &(seam_spawn_payload){"Subject", {0, 0.3F, 0}});
    } else if (step == 2) {
        emit(run, "health.damage", &(seam_health_payload){3});
        emit(run, "score.add", &(seam_points_payload){"Player", 5});
        emit(run, "skeletonAnimator.playOnce",
             &(seam_clip_payload){"Walk", .duration_seconds = 0.3F});
    } else if (step == STEPS - 5) {
        emit(run, "input.movement.vector", &(seam_move_payload){1, 0});
    } else if (step == STEPS - 1) {
        emit(run, "round.win", NULL);
    }
}

static void take_picture(play *run)
{
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    assert_true(seam_game_frame(run->game, 0));
    assert_true(seam_game_read_pixels(run->game, pixels, sizeof pixels));
    mix(run, pixels, sizeof pixels);
}

/// Through the game's camera, and since that may be anywhere, from beside the subject.
static void look(play *run)
{
    seam_renderer *renderer = seam_world_renderer(run->world);
    const seam_vec3 at = seam_entity_world_pose(run->world, subject_of(run)).position;
    take_picture(run);
    const seam_camera camera = seam_camera_create_free(renderer, NULL);
    seam_camera_look_at(renderer, camera, seam_vec3_add(at, (seam_vec3){3, 1.5F, 4}), at);
    seam_camera_activate(renderer, camera);
    take_picture(run);
    seam_camera_destroy(renderer, camera);
}

/// Where the subject is counts only if it shows nothing; otherwise a move must be seen.
static void note_places(play *run, test_host host)
{
    static const char *const names[] = {"Gunner", "Rival", "enemy-0", "Subject", "Subject-15"};
    for (uint32_t i = 0; i < SEAM_COUNT(names) - (host == HOST_EMPTY ? 0 : 2); i++) {
        const seam_transform pose =
            seam_entity_world_pose(run->world, seam_entity_find(run->world, names[i]));
        mix(run, &pose, sizeof pose);
    }
    const seam_health *health =
        seam_entity_get(run->world, seam_entity_find(run->world, "Player"), &seam_health_type);
    mix(run, &health->hp, sizeof health->hp);
    mix(run, &(bool){seam_entity_is_active(run->world, subject_of(run))}, sizeof(bool));
    mix(run, &(uint32_t){seam_world_entity_count(run->world)}, sizeof(uint32_t));
}

/// An event that comes in nearly every step is no news, and neither is the world's bookkeeping.
static void note_events(play *run)
{
    const seam_bus *bus = seam_world_bus(run->world);
    for (uint32_t i = 2; i < 2 * (seam_bus_event_count(bus) + 1); i++) {
        const char *name = seam_bus_event_name(bus, (seam_event){i / 2});
        const uint16_t count = run->heard[i / 2][i % 2];
        if (count > 0 && count < STEPS / 2 && strncmp(name, "world.", 6) != 0 &&
            strncmp(name, "entity.", 7) != 0) {
            mix(run, name, strlen(name));
            mix(run, &count, sizeof count);
        }
    }
}

static char *save(const play *run)
{
    seam_bytes text;
    assert_true(seam_loader_save_text(seam_game_loader(run->game), test_scratch_path("scene.json"),
                                      &(seam_save_desc){.game = true}, &text));
    char *copy = strdup(text.data);
    seam_free(&seam_world_context(run->world)->allocator, text.data);
    return copy;
}

#define WALK_FROM(step) #step " down KeyW\n" #step " down ArrowUp\n"

/// Seen from the side, a sprite walks only to the left and the right.
#define SIDEWAYS_FROM(step) WALK_FROM(step) #step " down KeyD\n"
#define JUMP "2 down Space\n3 up Space\n"

/// Which of the points where two bodies touch is reported is the engine's choice.
static const char *skip_point(const char *text)
{
    return strncmp(text, "\"point\": [", 10) == 0 ? strchr(text, ']') : text;
}

/// A save does not hold the forces that a solver has found, so bodies go on only nearly alike.
static bool is_nearly(const char *a, const char *b)
{
    const double tolerance = 0.01;
    while (*a != '\0' && *b != '\0') {
        char *a_end = NULL;
        char *b_end = NULL;
        const double difference = fabs(strtod(a, &a_end) - strtod(b, &b_end));
        const bool are_numbers = a_end != a && b_end != b && isfinite(difference);
        if (are_numbers ? difference > tolerance : *a != *b) {
            print_error("%.60s is not %.60s\n", a, b);
            return false;
        }
        a = skip_point(are_numbers ? a_end : a + 1);
        b = skip_point(are_numbers ? b_end : b + 1);
    }
    return *a == *b;
}

static bool ends_alike(test_host host, const char *saved, const char *end, bool may_warn)
{
    play run;
    open_game(&run);
    start(&run, saved, host == HOST_SPRITE ? SIDEWAYS_FROM(0) : WALK_FROM(0));
    for (uint32_t step = SAVED_AT; step < STEPS; step++) {
        prod(&run, step);
        assert_true(seam_world_step(run.world));
    }
    char *other_end = save(&run);
    const bool is_alike = strcmp(end, other_end) == 0 ||
                          (strstr(end, "\"Physics\": {") != NULL && is_nearly(end, other_end));
    free(other_end);
    close_game(&run, may_warn);
    return is_alike;
}

static void check(play *run, const test_trial *trial, const char *scene, test_outcome *outcome)
{
    assert_true(seam_loader_check_text(seam_game_loader(run->game), test_scratch_path("scene.json"),
                                       scene, strlen(scene)));
    for (uint32_t i = 0; i < 2 && trial->types[i] != NULL; i++) {
        char about[80];
        (void)snprintf(about, sizeof about, "entity \"Subject\": %s:", trial->types[i]->name);
        outcome->is_named[i] = strstr(run->probe.log, about) != NULL;
    }
    run->probe.warnings = 0;
    run->probe.log[0] = '\0';
}

/// A light, for one, has a place of its own by default.
static void bring_to_the_middle(const play *run)
{
    if (seam_entity_has(run->world, subject_of(run), &seam_transform_type)) {
        seam_transform *pose = seam_entity_edit(run->world, subject_of(run), &seam_transform_type);
        pose->position = seam_vec3_make(0, 0, 0);
    }
}

test_outcome trial_play(const test_trial *trial)
{
    test_outcome outcome = {0};
    char *scene = write_scene(trial);
    char *saved = NULL;
    play run;
    open_game(&run);
    check(&run, trial, scene, &outcome);
    start(&run, scene, trial->host == HOST_SPRITE ? SIDEWAYS_FROM(1) JUMP : WALK_FROM(1) JUMP);
    bring_to_the_middle(&run);
    for (uint32_t step = 0; step < STEPS; step++) {
        saved = step == SAVED_AT && trial->reloads ? save(&run) : saved;
        if (step == 2) {
            seam_bus_on_any(seam_world_bus(run.world), count_event, &run);
        }
        prod(&run, step);
        assert_true(seam_world_step(run.world));
        note_places(&run, trial->host);
        if (step == 2 || step == STEPS / 2) {
            look(&run);
        }
    }
    note_events(&run);
    outcome.hash = run.hash;
    outcome.lost_subject = !seam_entity_is_active(run.world, subject_of(&run));
    char *end = saved != NULL ? save(&run) : NULL;
    const bool may_warn = outcome.is_named[0] || outcome.is_named[1] || trial->absent != NULL;
    close_game(&run, may_warn);
    outcome.reloads_alike = saved == NULL || ends_alike(trial->host, saved, end, may_warn);
    free(end);
    free(saved);
    free(scene);
    return outcome;
}
