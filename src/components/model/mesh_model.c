// Mesh: a glTF model.
#include "components/mesh/shaders.h"
#include "components/model/model_cache.h"
#include "components/shared.h"

static const seam_field skin_fields[] = {
    {SEAM_FIELD(seam_mesh_skin, albedo_texture, "albedoTexture", SEAM_KIND_ASSET),
     .asset = SEAM_ASSET_IMAGE, .help = "An image that replaces the model's colour maps."},
    {SEAM_FIELD(seam_mesh_skin, emissive_texture, "emissiveTexture", SEAM_KIND_ASSET),
     .asset = SEAM_ASSET_IMAGE,
     .help = "An image that replaces the model's emissive maps; unset, it is albedoTexture."},
    {SEAM_FIELD(seam_mesh_skin, extras_flag, "extrasFlag", SEAM_KIND_STRING),
     .help = "If set, only the materials that have this glTF extra change."},
};
const seam_type seam_mesh_skin_type = {SEAM_TYPE(seam_mesh_skin, "Skin", skin_fields)};

#define FIT(member, name, kind) SEAM_FIELD(seam_mesh_fit, member, name, kind)

static const seam_field fit_fields[] = {
    {FIT(mesh_name_filter, "meshNameFilter", SEAM_KIND_STRING),
     .help = "Keeps only the parts that have this text in their names."},
    {FIT(fit_height, "fitHeight", SEAM_KIND_FLOAT),
     .help = "Above 0, scales the model to this height."},
    {FIT(fit_length, "fitLength", SEAM_KIND_FLOAT),
     .help = "Above 0, and without a fitHeight, scales the model to this length along X or Z."},
    {FIT(yaw, "yaw", SEAM_KIND_FLOAT), .help = "A further turn of the model about Y, in radians."},
    {FIT(pitch, "pitch", SEAM_KIND_FLOAT),
     .help = "A further turn of the model about X, in radians."},
    {FIT(seat_on_ground, "seatOnGround", SEAM_KIND_BOOL),
     .help = "Moves the model so that its lowest point is at its origin."},
    {FIT(y_offset, "yOffset", SEAM_KIND_FLOAT),
     .help = "Lifts the model after it has been scaled and seated."},
};
static const seam_type fit_type = {SEAM_TYPE(seam_mesh_fit, "Fit", fit_fields)};

static const char *const face_modes[] = {"velocity", "proxy", NULL};

#define COMPONENT seam_mesh_model

static const seam_field fields[] = {
    {SEAM_ROW(asset_server_url, "assetServerUrl", STRING), .prefixes_assets = true,
     .help = "A prefix for src and for the paths of the skin."},
    {SEAM_ROW(src, "src", ASSET), .asset = SEAM_ASSET_MODEL, .aliases = "url",
     .help = "The .gltf or .glb file."},
    {SEAM_ROW(position, "position", VEC3), .role = SEAM_ROLE_POSITION,
     .help = "Where the entity is, or an offset if the entity also has a Transform."},
    {SEAM_ROW(rotation, "rotation", ROTATION), .role = SEAM_ROLE_ROTATION,
     .help = "How the entity is turned, or an offset if the entity also has a Transform."},
    {SEAM_ROW(scale, "scale", FLOAT), .help = "Scales the model, but not the entity's children."},
    {SEAM_ROW(visible, "visible", BOOL), .help = "Whether the model is drawn."},
    {SEAM_ROW(opacity, "opacity", FLOAT), .minimum = 0, .maximum = 1,
     .help = "The opacity; below 1, the model fades."},
    {SEAM_ROW(auto_load, "autoLoad", BOOL),
     .help = "While this is false there is no model, until mesh.load."},
    {SEAM_ROW(lock_root_motion, "lockRootMotion", BOOL),
     .help = "Keeps clips from carrying the model along X and Z."},
    {SEAM_ROW(follow, "follow", BOOL),
     .help = "Keeps the model upright and at followY, facing as faceMode says."},
    {SEAM_ROW(face_mode, "faceMode", ENUM), .choices = face_modes,
     .help = "With follow, whether the model faces the way that the entity travels (velocity) or "
             "is turned (proxy)."},
    {SEAM_ROW(yaw_offset, "yawOffset", FLOAT),
     .help = "With follow, radians that are added to the way that the model faces."},
    {SEAM_ROW(follow_y, "followY", FLOAT), .presence = SEAM_PRESENCE(seam_mesh_model, has_follow_y),
     .help = "With follow, the model's height in the world; unset, it is the Y of position."},
    {SEAM_ROW(skin, "skin", STRUCT), .type = &seam_mesh_skin_type,
     .presence = SEAM_PRESENCE(seam_mesh_model, has_skin), .help = "Other textures for the model."},
    {SEAM_ROW(material, "material", STRUCT), .type = &seam_shader_material_type,
     .help = "A shader for every part of the model, with its uniforms."},
    {SEAM_ROW(fit, "fit", STRUCT), .type = &fit_type,
     .presence = SEAM_PRESENCE(seam_mesh_model, has_fit),
     .help = "Scales the model to a size, and seats it on the ground."},
    {SEAM_ROW(no_lights, "ignoreLights", BOOL), .help = "Leaves out the lights that the file has."},
    {SEAM_ROW(hidden_parts, "hiddenParts", LIST), .element = &seam_text_element,
     .help = "The names of nodes in the file that are not drawn, and nor is anything below them."},
    {SEAM_ROW(spawns_objects, "spawnObjects", BOOL),
     .help = "Whether each node of the file that has the custom property prefab becomes a child "
             "entity, and is left out of this one."},
    {SEAM_ROW(object, "object", STRING),
     .help = "The name of one such node; if it is set, the model is only that."},
    {SEAM_STATE(has_spawned, "spawned", BOOL), .help = "Whether those children have been made."},
};

static const seam_mesh_model defaults = {.rotation = {0, 0, 0, 1},
                                         .scale = 1,
                                         .visible = true,
                                         .opacity = 1,
                                         .auto_load = true,
                                         .spawns_objects = true};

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
    .help = "A glTF model.",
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

const seam_type seam_mesh_trail_type = {
    .name = "Mesh.trail", .size = sizeof(seam_mesh_trail), .transient = true};

static void on_load(void *system, const seam_message *message)
{
    seam_mesh_model *mesh = seam_message_edit(system, message, &seam_mesh_model_type);
    const seam_model_payload *request = SEAM_PAYLOAD(message, seam_model_payload);
    if (mesh != NULL) {
        seam_system_set_text(system, &mesh->src, request->src != NULL ? request->src : mesh->src);
        mesh->auto_load = true;
    }
}

static void on_visible(void *system, const seam_message *message)
{
    seam_mesh_model *mesh = seam_message_edit(system, message, &seam_mesh_model_type);
    if (mesh != NULL) {
        mesh->visible = SEAM_PAYLOAD(message, seam_visible_payload)->visible;
    }
}

static const seam_field part_fields[] = {
    {SEAM_FIELD(seam_part_payload, part, "part", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_part_payload, visible, "visible", SEAM_KIND_BOOL)},
};
const seam_type seam_part_payload_type = {SEAM_TYPE(seam_part_payload, "PartPayload", part_fields)};

static void on_part_visible(void *system, const seam_message *message)
{
    seam_mesh_model *mesh = seam_message_edit(system, message, &seam_mesh_model_type);
    const seam_part_payload *request = SEAM_PAYLOAD(message, seam_part_payload);
    const seam_allocator *allocator = seam_world_allocator(seam_system_world(system));
    const char **names =
        mesh != NULL ? seam_allocate(allocator, mesh->hidden_parts.count + 1, sizeof *names) : NULL;
    if (names == NULL) {
        return;
    }
    seam_list hidden = {(void *)names};
    for (uint32_t i = 0; i < mesh->hidden_parts.count; i++) {
        names[hidden.count] = ((const char *const *)mesh->hidden_parts.items)[i];
        hidden.count += !seam_same_text(names[hidden.count], request->part);
    }
    names[hidden.count] = request->part;
    hidden.count += !request->visible && !seam_same_text(request->part, NULL);
    seam_field_assign(seam_type_find_field(&seam_mesh_model_type, "hiddenParts"), mesh,
                      &(seam_mesh_model){.hidden_parts = hidden}, allocator);
    seam_free(allocator, (void *)names);
}

static void on_face_lock(void *system, const seam_message *message)
{
    seam_mesh_trail *trail = seam_message_edit(system, message, &seam_mesh_trail_type);
    if (trail != NULL) {
        trail->is_locked = SEAM_PAYLOAD(message, seam_lock_payload)->locked;
    }
}

static void on_asset_changed(void *system, const seam_message *message)
{
    seam_model_cache *cache = seam_system_state(system);
    const seam_asset_payload *asset = SEAM_PAYLOAD(message, seam_asset_payload);
    if (asset->path != NULL) {
        seam_model_cache_refresh(cache, asset->path);
    }
}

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
    if (seam_same_text(wanted, held->model != NULL ? held->model->cached.location : NULL)) {
        return;
    }
    seam_world *world = seam_system_world(system);
    seam_model_cache *cache = seam_system_state(system);
    seam_mesh_source *source = seam_entity_edit(world, entity, &seam_mesh_source_type);
    if (source->model != NULL) {
        seam_level_remove_objects(world, entity);
    }
    let_go(source);
    if (!seam_same_text(wanted, NULL)) {
        source->model = seam_asset_cache_take(&cache->models, wanted);
        SEAM_SYSTEM_EMIT(system, "mesh.loading", entity, seam_model_payload,
                         &(seam_model_payload){wanted});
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
    if (source->reading != 0) {
        seam_level_remove_objects(seam_system_world(system), entity);
    }
    source->reading = model->reading;
    source->bounds = seam_cached_model_bounds(source->model, mesh);
    const seam_error *error = seam_model_file_error(model->file);
    const bool failed = error->code != SEAM_OK;
    const seam_model_payload payload = {model->cached.location, failed ? error->message : NULL,
                                        model->clip_names};
    SEAM_SYSTEM_EMIT(system, failed ? "mesh.error" : "mesh.loaded", entity, seam_model_payload,
                     &payload);
}

static bool initialize(seam_system *system)
{
    *(seam_model_cache *)seam_system_state(system) =
        seam_model_cache_make(seam_system_world(system));
    return true;
}

static void shut_down(seam_system *system)
{
    seam_model_cache *cache = seam_system_state(system);
    seam_asset_cache_release(&cache->models);
}

static void catch_up(seam_system *system, seam_entity entity, const seam_mesh_model *mesh,
                     const seam_mesh_source *source)
{
    seam_model_cache *cache = seam_system_state(system);
    ask_for_file(system, entity, mesh, source);
    if (source->model != NULL && source->model->newer != NULL) {
        seam_model_cache_poll(cache);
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
    seam_entity_take_pose(world, entity, &mesh->position, &mesh->rotation);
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
    seam_model_cache *cache = seam_system_state(system);
    seam_model_cache_poll(cache);
    seam_asset_cache_sweep(&cache->models);
}

static void load(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_mesh_source *source = SEAM_READ(loop, 1, seam_mesh_source);
    if (source != NULL) {
        catch_up(system, loop->entities[0], SEAM_READ(loop, 0, seam_mesh_model), source);
        seam_level_spawn_objects(seam_system_world(system), loop->entities[0],
                                 SEAM_READ(loop, 0, seam_mesh_model), source);
    }
}

static const seam_system_desc mesh_system = {
    .name = "Mesh",
    .query = {.terms = {{&seam_mesh_model_type}, {&seam_mesh_source_type, SEAM_OPTIONAL}},
              .include_inactive = true},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .unpausable = true,
    .state_size = sizeof(seam_model_cache),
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
    const seam_mesh_model *mesh = SEAM_READ(loop, 0, seam_mesh_model);
    seam_mesh_trail *trail = SEAM_WRITE(loop, 1, seam_mesh_trail);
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

// ---- The way that it faces, in a saved game ----

typedef struct kept_facing {
    seam_entity entity;
    float facing;
    seam_mesh_trail trail;
} kept_facing;

#undef COMPONENT
#define COMPONENT kept_facing

static const seam_field kept_fields[] = {
    {SEAM_ROW(entity, "entity", ENTITY)},
    {SEAM_ROW(facing, "facing", FLOAT)},
    {SEAM_ROW(trail.is_locked, "locked", BOOL)},
    {SEAM_ROW(trail.last_position, "lastPosition", VEC3),
     .presence = SEAM_PRESENCE(kept_facing, trail.has_last_position)},
};

SEAM_LIST_STATE(facings, "Mesh", "facings", kept_facing, kept_fields);

static bool describe(seam_world *world, seam_entity entity, void *item)
{
    const seam_mesh_source *source = seam_entity_get(world, entity, &seam_mesh_source_type);
    const seam_mesh_trail *trail = seam_entity_get(world, entity, &seam_mesh_trail_type);
    *(kept_facing *)item = (kept_facing){entity, source != NULL ? source->facing : 0, *trail};
    return trail->has_last_position || trail->is_locked;
}

static bool capture(seam_world *world, void *state, const seam_allocator *scratch)
{
    return seam_keep_each(world, &seam_mesh_trail_type, sizeof(kept_facing), describe, state,
                          scratch);
}

static bool restore(seam_world *world, const void *state)
{
    const seam_list *list = state;
    for (uint32_t i = 0; list != NULL && i < list->count; i++) {
        const kept_facing *kept = (const kept_facing *)list->items + i;
        // A Mesh gets its trail only once it has its source.
        if (seam_entity_has(world, kept->entity, &seam_mesh_trail_type)) {
            seam_mesh_source *source =
                seam_entity_edit(world, kept->entity, &seam_mesh_source_type);
            source->facing = kept->facing;
            seam_entity_set(world, kept->entity, &seam_mesh_trail_type, &kept->trail);
        }
    }
    return true;
}

static const seam_saved_state saved_state = {&facings_type, capture, restore};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_mesh_model *mesh = value;
    seam_shaders_check(check, &mesh->material, false);
    if (mesh->auto_load) {
        seam_check_need_text(check, "src", mesh->src);
    }
    seam_check_model_name(check, "object", seam_model_file_node, "object", mesh->object);
    for (uint32_t i = 0; i < mesh->hidden_parts.count; i++) {
        seam_check_model_name(check, "hiddenParts", seam_model_file_node, "part",
                              ((const char *const *)mesh->hidden_parts.items)[i]);
    }
}

const seam_registration seam_mesh_model_registration = {
    &seam_mesh_model_type,
    {&mesh_system, &facing_system, &seam_shader_system},
    SEAM_POSE_RANK_MODEL,
    SEAM_EMITS({"mesh.loading", &seam_model_payload_type, "The entity has asked for its file.",
                .fields = "src"},
               {"mesh.loaded", &seam_model_payload_type, "The model is there.",
                .fields = "src animationNames"},
               {"mesh.error", &seam_model_payload_type,
                "The file cannot be used, and a placeholder is shown.", .fields = "src error"}),
    SEAM_HEARS(
        {"mesh.load", &seam_model_payload_type,
         "Loads the file in the payload, or else the Mesh's own.", on_load, "src"},
        {"mesh.visible.set", &seam_visible_payload_type, "Shows or hides the model.", on_visible},
        {"mesh.part.visible.set", &seam_part_payload_type,
         "Takes a name from hiddenParts, or adds it.", on_part_visible},
        {"mesh.faceLock", &seam_lock_payload_type, "Holds or frees the way that the model faces.",
         on_face_lock},
        {"asset.changed", &seam_asset_payload_type, "Reads the model's file again.",
         on_asset_changed}),
    .check = check_value,
    .sync = &seam_mesh_model_sync,
    .saved_state = &saved_state,
    .area = "meshes",
    .example =
        SEAM_JSON({"Mesh": {"src": "knight.glb", "fit": {"fitHeight": 1.8, "seatOnGround": true}}}),
};
