#include "components/draw.h"

#include "components/library.h"
#include "components/mesh/materials.h"

static const seam_drawer *const drawers[SEAM_DRAWN_KINDS] = {
    [SEAM_DRAWN_SUNS] = &seam_sun_drawer,
    [SEAM_DRAWN_SKIES] = &seam_sky_drawer,
    [SEAM_DRAWN_POINTS] = &seam_point_drawer,
    [SEAM_DRAWN_SPOTS] = &seam_spot_drawer,
    [SEAM_DRAWN_SKYBOXES] = &seam_skybox_drawer,
    [SEAM_DRAWN_MESHES] = &seam_mesh_drawer,
    [SEAM_DRAWN_MODELS] = &seam_model_drawer,
    [SEAM_DRAWN_SIGNS] = &seam_sign_drawer,
    [SEAM_DRAWN_HEALTH_BARS] = &seam_health_bar_drawer,
    [SEAM_DRAWN_MONEY] = &seam_money_drawer,
    [SEAM_DRAWN_SOUNDS] = &seam_sound_drawer,
    [SEAM_DRAWN_EYES] = &seam_eye_drawer,
    [SEAM_DRAWN_CAMERAS] = &seam_camera_drawer,
    [SEAM_DRAWN_FLATS] = &seam_flat_drawer,
    [SEAM_DRAWN_FLAT_CAMERAS] = &seam_flat_camera_drawer,
    [SEAM_DRAWN_NAMEPLATES] = &seam_nameplate_drawer,
    [SEAM_DRAWN_SCOREBOARDS] = &seam_scoreboard_drawer,
    [SEAM_DRAWN_ROUNDS] = &seam_round_drawer,
};

static bool find_renderer(void *user)
{
    seam_drawing *drawing = user;
    drawing->renderer = seam_world_renderer(drawing->world);
    return drawing->renderer != NULL;
}

static bool find_canvas(void *user)
{
    seam_drawing *drawing = user;
    drawing->canvas = seam_world_canvas(drawing->world);
    return drawing->canvas != NULL;
}

static void on_asset_changed(void *system, const seam_message *message)
{
    const seam_asset_payload *asset = message->payload;
    if (asset->path != NULL) {
        seam_drawing_refresh_picture(seam_system_state(system), asset->path);
        seam_materials_refresh(seam_system_world(system), asset->path);
    }
}

static bool add_helper(seam_drawing *drawing, seam_system_desc desc)
{
    desc.user = drawing;
    return seam_arcade_add_system(drawing->world, desc);
}

static void stay_at_root(void *user, seam_node node, seam_node parent)
{
    (void)user;
    (void)node;
    (void)parent;
}

static seam_registry_desc describe_registry(const seam_drawer *drawer, seam_world *world)
{
    if (drawer->describe_registry != NULL) {
        return drawer->describe_registry(world);
    }
    return (seam_registry_desc){stay_at_root, drawer->detach, world, *seam_world_context(world)};
}

static bool start_drawer(seam_drawing *drawing, seam_drawn_kind kind)
{
    const seam_drawer *drawer = drawers[kind];
    const seam_registry_desc registry = describe_registry(drawer, drawing->world);
    drawing->registries[kind] = seam_registry_create(&registry, NULL);
    if (drawing->registries[kind] == NULL) {
        return false;
    }
    seam_sync_desc desc = drawer->sync;
    desc.registry = drawing->registries[kind];
    desc.user = drawing;
    desc.skip_disabled = true;
    if (desc.when == NULL) {
        desc.when = drawer->needs_canvas ? find_canvas : find_renderer;
    }
    drawing->syncs[kind] = seam_sync_create(drawing->world, &desc);
    return drawing->syncs[kind] != NULL &&
           (!drawer->follows_hierarchy ||
            seam_sync_follow(drawing->syncs[kind], seam_world_hierarchy(drawing->world)));
}

/// The picture must be that of the camera which gameplay steers by.
static void show_oldest_camera(seam_system *system, float dt)
{
    (void)dt;
    seam_drawing_show_camera(seam_system_state(system));
}

static void advance(seam_system *system, float dt)
{
    seam_renderer *renderer = seam_world_renderer(seam_system_world(system));
    if (renderer != NULL) {
        seam_renderer_advance(renderer, dt);
    }
}

/// Moves the particles and clips that a game has started by itself.
static const seam_system_desc advancer = {
    .name = "Drawing.advance", .phase = SEAM_PHASE_RENDER, .priority = 1, .update = advance};

/// At the world's end the syncs, which were added later, are gone already.
static void shut_down(seam_system *system)
{
    seam_drawing *drawing = seam_system_state(system);
    for (uint32_t kind = 0; kind < SEAM_DRAWN_KINDS; kind++) {
        seam_sync_destroy(seam_sync_find(drawing->world, drawers[kind]->sync.name));
        seam_registry_destroy(drawing->registries[kind]);
    }
}

bool seam_drawing_install(seam_world *world)
{
    const seam_system_desc owner = {
        .name = "Drawing",
        .phase = SEAM_PHASE_RENDER,
        .priority = -1,
        .unpausable = true,
        .state_size = sizeof(seam_drawing),
        .update = show_oldest_camera,
        .shutdown = shut_down,
    };
    seam_system *system = seam_system_add(world, &owner);
    if (system == NULL) {
        return false;
    }
    seam_drawing *drawing = seam_system_state(system);
    drawing->world = world;
    for (seam_drawn_kind kind = 0; kind < SEAM_DRAWN_KINDS; kind++) {
        if (!start_drawer(drawing, kind)) {
            return false;
        }
    }
    const seam_system_desc *const helpers[] = {
        &seam_flat_camera_chooser, &seam_nameplate_follower, &seam_parent_follower,
        &seam_clip_follower,       &seam_money_follower,     &seam_ear_follower,
        &seam_scoreboard_follower, &seam_round_follower,     &seam_burst_thrower,
        &seam_collider_outliner,   &seam_sight_outliner,     &advancer,
    };
    for (uint32_t i = 0; i < SEAM_COUNT(helpers); i++) {
        if (!add_helper(drawing, *helpers[i])) {
            return false;
        }
    }
    const seam_event changed =
        seam_bus_define(seam_world_bus(world), "asset.changed", &seam_asset_payload_type);
    return changed.id != 0 && seam_system_on(system, changed, on_asset_changed).id != 0 &&
           seam_drawing_install_effects(world);
}

void *seam_drawing_allocate(const seam_drawing *drawing, size_t size)
{
    return seam_allocate(seam_world_allocator(drawing->world), 1, size);
}

void seam_drawing_free(const seam_world *world, const void *node)
{
    seam_free(seam_world_allocator(world), node);
}

seam_node seam_drawing_node(const seam_world *world, seam_drawn_kind kind, seam_entity entity)
{
    const seam_sync *sync = seam_sync_find(world, drawers[kind]->sync.name);
    return sync != NULL ? seam_registry_get(seam_sync_registry(sync), entity) : (seam_node){0};
}

bool seam_drawing_keep_node(void *user, const void *before, const void *now)
{
    (void)user;
    (void)before;
    (void)now;
    return false;
}

void seam_drawing_leave_to_follower(void *user, seam_node node, const seam_sync_view *view)
{
    (void)user;
    (void)node;
    (void)view;
}
