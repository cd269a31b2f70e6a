// Mesh: a glTF model.
#include "components/checks.h"
#include "components/library.h"
#include "components/model/model_cache.h"

static const seam_field skin_fields[] = {
    {SEAM_FIELD(seam_mesh_skin, albedo_texture, "albedoTexture", SEAM_KIND_ASSET),
     .asset = SEAM_ASSET_IMAGE, .help = "Replaces the colour maps"},
    {SEAM_FIELD(seam_mesh_skin, emissive_texture, "emissiveTexture", SEAM_KIND_ASSET),
     .asset = SEAM_ASSET_IMAGE,
     .help = "Replaces the emissive maps that exist; unset is albedoTexture"},
    {SEAM_FIELD(seam_mesh_skin, extras_flag, "extrasFlag", SEAM_KIND_STRING),
     .help = "Only materials with this glTF extra change"},
};
static const seam_type skin_type = {SEAM_TYPE(seam_mesh_skin, "Skin", skin_fields)};

#define FIT(member, name, kind) SEAM_FIELD(seam_mesh_fit, member, name, kind)

static const seam_field fit_fields[] = {
    {FIT(mesh_name_filter, "meshNameFilter", SEAM_KIND_STRING),
     .help = "Keeps only what has this in its name"},
    {FIT(fit_height, "fitHeight", SEAM_KIND_FLOAT), .help = "Above 0, scales it to this height"},
    {FIT(fit_length, "fitLength", SEAM_KIND_FLOAT), .help = "Or else to this along X or Z"},
    {FIT(yaw, "yaw", SEAM_KIND_FLOAT), .help = "A further turn about Y"},
    {FIT(pitch, "pitch", SEAM_KIND_FLOAT), .help = "A further turn about X"},
    {FIT(seat_on_ground, "seatOnGround", SEAM_KIND_BOOL), .help = "Its lowest point is its origin"},
    {FIT(y_offset, "yOffset", SEAM_KIND_FLOAT), .help = "Lifts it after all that"},
};
static const seam_type fit_type = {SEAM_TYPE(seam_mesh_fit, "Fit", fit_fields)};

static const char *const face_modes[] = {"velocity", "proxy", NULL};

#define COMPONENT seam_mesh_model

static const seam_field fields[] = {
    {SEAM_ROW(asset_server_url, "assetServerUrl", STRING), .prefixes_assets = true,
     .help = "Goes before src and the paths of the skin"},
    {SEAM_ROW(src, "src", ASSET), .asset = SEAM_ASSET_MODEL, .aliases = "url",
     .help = "A .gltf or .glb file"},
    {SEAM_ROW(position, "position", VEC3), .role = SEAM_ROLE_POSITION,
     .help = "Where the entity is; an offset if it also has a Transform"},
    {SEAM_ROW(rotation, "rotation", ROTATION), .role = SEAM_ROLE_ROTATION,
     .help = "How the entity is turned; an offset if it also has a Transform"},
    {SEAM_ROW(scale, "scale", FLOAT), .help = "Of the model alone"},
    {SEAM_ROW(visible, "visible", BOOL), .help = "Whether it is drawn"},
    {SEAM_ROW(opacity, "opacity", FLOAT), .minimum = 0, .maximum = 1, .help = "Below 1, it fades"},
    {SEAM_ROW(auto_load, "autoLoad", BOOL), .help = "If false, it waits for mesh.load"},
    {SEAM_ROW(lock_root_motion, "lockRootMotion", BOOL),
     .help = "Clips do not carry it along X and Z"},
    {SEAM_ROW(follow, "follow", BOOL),
     .help = "It keeps upright and at followY, and faces as faceMode says"},
    {SEAM_ROW(face_mode, "faceMode", ENUM), .choices = face_modes,
     .help = "The way that the entity travels, or the way that it is turned"},
    {SEAM_ROW(yaw_offset, "yawOffset", FLOAT), .help = "Added to that"},
    {SEAM_ROW(follow_y, "followY", FLOAT), .presence = SEAM_PRESENCE(seam_mesh_model, has_follow_y),
     .help = "Its height while it follows; at first that of position"},
    {SEAM_ROW(skin, "skin", STRUCT), .type = &skin_type,
     .presence = SEAM_PRESENCE(seam_mesh_model, has_skin), .help = "Other pictures for it"},
    {SEAM_ROW(fit, "fit", STRUCT), .type = &fit_type,
     .presence = SEAM_PRESENCE(seam_mesh_model, has_fit), .help = "Sizes and seats it"},
    {SEAM_ROW(instanced, "instanced", BOOL), .has_no_effect = true,
     .help = "No effect: files are always shared"},
};

static const seam_mesh_model defaults = {
    .rotation = {0, 0, 0, 1}, .scale = 1, .visible = true, .opacity = 1, .auto_load = true};

static void complete(void *value, seam_field_set given)
{
    (void)given;
    seam_mesh_model *mesh = value;
    if (mesh->follow && !mesh->has_follow_y) {
        mesh->follow_y = mesh->position.y;
        mesh->has_follow_y = true;
    }
}

const seam_type seam_mesh_model_type = {
    SEAM_TYPE(seam_mesh_model, "Mesh", fields),
    .defaults = &defaults,
    .help = "A glTF model",
    .complete = complete,
};

seam_mesh_model seam_mesh_model_defaults(const char *src)
{
    seam_mesh_model mesh = defaults;
    mesh.src = src;
    return mesh;
}

const seam_model_file *seam_entity_model_file(const seam_world *world, seam_entity entity)
{
    const seam_mesh_source *source = seam_entity_get(world, entity, &seam_mesh_source_type);
    const seam_model_file *file =
        source != NULL && source->reading != 0 ? source->model->file : NULL;
    return file != NULL && seam_model_file_error(file)->code == SEAM_OK ? file : NULL;
}

// ---- Events ----

static const seam_field payload_fields[] = {
    {SEAM_FIELD(seam_model_payload, src, "src", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_model_payload, error, "error", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_model_payload, animation_names, "animationNames", SEAM_KIND_LIST),
     .element = &seam_text_element},
};
const seam_type seam_model_payload_type = {
    SEAM_TYPE(seam_model_payload, "ModelPayload", payload_fields)};

enum {
    LOADING,
    LOADED,
    FAILED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [LOADING] = {"mesh.loading", &seam_model_payload_type, "It has asked for its file"},
    [LOADED] = {"mesh.loaded", &seam_model_payload_type, "The model is there"},
    [FAILED] = {"mesh.error", &seam_model_payload_type, "A stand-in is shown instead"},
};

typedef struct mesh_state {
    seam_event events[EVENT_COUNT];
    seam_model_cache cache;
} mesh_state;

const seam_type seam_mesh_trail_type = {
    .name = "Mesh.trail", .size = sizeof(seam_mesh_trail), .transient = true};

static void on_load(void *system, const seam_message *message)
{
    seam_mesh_model *mesh = seam_arcade_addressee(system, message, &seam_mesh_model_type);
    const seam_model_payload *request = message->payload;
    if (mesh != NULL) {
        seam_arcade_set_text(system, &mesh->src, request->src != NULL ? request->src : mesh->src);
        mesh->auto_load = true;
    }
}

static void on_visible(void *system, const seam_message *message)
{
    seam_mesh_model *mesh = seam_arcade_addressee(system, message, &seam_mesh_model_type);
    if (mesh != NULL) {
        mesh->visible = ((const seam_visible_payload *)message->payload)->visible;
    }
}

static void on_face_lock(void *system, const seam_message *message)
{
    seam_mesh_trail *trail = seam_arcade_addressee(system, message, &seam_mesh_trail_type);
    if (trail != NULL) {
        trail->is_locked = ((const seam_lock_payload *)message->payload)->locked;
    }
}

static void on_asset_changed(void *system, const seam_message *message)
{
    mesh_state *state = seam_system_state(system);
    const seam_asset_payload *asset = message->payload;
    if (asset->path != NULL) {
        seam_model_cache_refresh(&state->cache, asset->path);
    }
}

static const seam_event_info hears[] = {
    {"mesh.load", &seam_model_payload_type, "Loads src, or else its own file"},
    {"mesh.visible.set", &seam_visible_payload_type, "Shows or hides it"},
    {"mesh.faceLock", &seam_lock_payload_type, "Holds the way that it faces"},
    {"asset.changed", &seam_asset_payload_type, "Reads the file again"},
    {NULL},
};

static const seam_listener listeners[] = {on_load, on_visible, on_face_lock, on_asset_changed};

// ---- Loading ----

static void let_go(seam_mesh_source *source)
{
    if (source->model != NULL) {
        source->model->cached.users--;
    }
    *source = (seam_mesh_source){.facing = source->facing};
}

static void ask_for_file(seam_system *system, seam_entity entity, const seam_mesh_model *mesh,
                         const seam_mesh_source *held)
{
    const char *wanted = mesh->auto_load ? mesh->src : NULL;
    if (seam_arcade_same_text(wanted, held->model != NULL ? held->model->cached.location : NULL)) {
        return;
    }
    seam_world *world = seam_system_world(system);
    mesh_state *state = seam_system_state(system);
    seam_mesh_source *source = seam_entity_edit(world, entity, &seam_mesh_source_type);
    let_go(source);
    if (!seam_arcade_same_text(wanted, NULL)) {
        source->model = seam_asset_cache_take(&state->cache.models, wanted);
        seam_arcade_emit(system, LOADING, entity, &(seam_model_payload){wanted});
    }
}

static void announce(seam_system *system, seam_entity entity, const seam_mesh_model *mesh,
                     const seam_mesh_source *held)
{
    const seam_cached_model *model = held->model;
    if (model == NULL || model->reading == held->reading) {
        return;
    }
    seam_mesh_source *source =
        seam_entity_edit(seam_system_world(system), entity, &seam_mesh_source_type);
    source->reading = model->reading;
    source->bounds =
        seam_cached_model_bounds(model, mesh->has_fit ? mesh->fit.mesh_name_filter : NULL);
    const seam_error *error = seam_model_file_error(model->file);
    const bool failed = error->code != SEAM_OK;
    const seam_model_payload payload = {model->cached.location, failed ? error->message : NULL,
                                        model->clip_names};
    seam_arcade_emit(system, failed ? FAILED : LOADED, entity, &payload);
}

static bool initialize(seam_system *system)
{
    ((mesh_state *)seam_system_state(system))->cache =
        seam_model_cache_make(seam_system_world(system));
    return seam_arcade_start(system, emits, hears, listeners);
}

static void shut_down(seam_system *system)
{
    mesh_state *state = seam_system_state(system);
    seam_asset_cache_release(&state->cache.models);
}

static void catch_up(seam_system *system, seam_entity entity, const seam_mesh_model *mesh,
                     const seam_mesh_source *source)
{
    mesh_state *state = seam_system_state(system);
    ask_for_file(system, entity, mesh, source);
    if (source->model != NULL && source->model->newer != NULL) {
        seam_model_cache_poll(&state->cache);
    }
    announce(system, entity, mesh, source);
}

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (!seam_entity_has(world, entity, &seam_mesh_model_type)) {
        return;
    }
    seam_mesh_model *mesh = seam_entity_edit(world, entity, &seam_mesh_model_type);
    seam_arcade_take_pose(world, entity, &mesh->position, &mesh->rotation);
    const seam_mesh_source *source = seam_entity_add(world, entity, &seam_mesh_source_type);
    if (source != NULL && seam_entity_add(world, entity, &seam_mesh_trail_type) != NULL) {
        catch_up(system, entity, mesh, source);
    }
}

static void entity_removed(seam_system *system, seam_entity entity)
{
    // This also runs for an entity that is dying, which can be read and not edited.
    seam_mesh_source *source = (seam_mesh_source *)seam_entity_get(seam_system_world(system),
                                                                   entity, &seam_mesh_source_type);
    if (source != NULL) {
        let_go(source);
    }
}

static void sweep(seam_system *system, float dt)
{
    (void)dt;
    mesh_state *state = seam_system_state(system);
    seam_model_cache_poll(&state->cache);
    seam_asset_cache_sweep(&state->cache.models);
}

static void load(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    if (loop->values[1] != NULL) {
        catch_up(system, loop->entities[0], loop->values[0], loop->values[1]);
    }
}

static const seam_system_desc mesh_system = {
    .name = "Mesh",
    .query = {.terms = {{&seam_mesh_model_type}, {&seam_mesh_source_type, SEAM_OPTIONAL}},
              .include_inactive = true},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .unpausable = true,
    .state_size = sizeof(mesh_state),
    .initialize = initialize,
    .update = sweep,
    .each_entity = load,
    .shutdown = shut_down,
    .entity_added = entity_added,
    .entity_removed = entity_removed,
};

// ---- Facing ----

static void face_travel(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_mesh_model *mesh = loop->values[0];
    seam_mesh_trail *trail = loop->values[1];
    if (!mesh->follow || mesh->face_mode != SEAM_FACE_VELOCITY) {
        return;
    }
    seam_world *world = seam_system_world(system);
    const seam_vec3 now = seam_entity_world_pose(world, loop->entities[0]).position;
    const seam_vec3 step = seam_vec3_subtract(now, trail->last_position);
    if (trail->has_last_position && !trail->is_locked &&
        step.x * step.x + step.z * step.z > 1e-8F) {
        seam_mesh_source *source =
            seam_entity_edit(world, loop->entities[0], &seam_mesh_source_type);
        source->facing = seam_atan2(step.x, step.z);
    }
    trail->last_position = now;
    trail->has_last_position = true;
}

static const seam_system_desc facing_system = {
    .name = "Mesh.facing",
    .query.terms = {{&seam_mesh_model_type},
                    {&seam_mesh_trail_type, SEAM_WRITE},
                    {&seam_mesh_source_type}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .each_entity = face_travel,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_mesh_model *mesh = value;
    if (mesh->auto_load) {
        seam_checks_need_text(check, "src", mesh->src);
    }
}

const seam_registration seam_mesh_model_registration = {
    &seam_mesh_model_type, {&mesh_system, &facing_system}, SEAM_POSE_RANK_MODEL, emits, hears,
    .check = check_value};
