#include "arcade/spawning/pooling.h"

void seam_pooling_build_all(seam_system *system, float dt)
{
    (void)dt;
    const seam_pooling_kind *kind = seam_system_user(system);
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        kind->build(system, loop->entities[0], loop->values[0]);
    }
}

static const void *component_in(const seam_entity_desc *blueprint, const seam_type *type)
{
    for (uint32_t i = 0; i < blueprint->component_count; i++) {
        if (blueprint->components[i].type == type) {
            return blueprint->components[i].value;
        }
    }
    return NULL;
}

/// Beside a model, a primitive is only its stand-in for collisions. `copy` takes the changed value.
static seam_component_value as_stand_in(seam_component_value component, seam_mesh_primitive *copy)
{
    if (component.type == &seam_mesh_primitive_type) {
        *copy = *(const seam_mesh_primitive *)component.value;
        copy->visible = false;
        component.value = copy;
    }
    return component;
}

seam_pool_claim seam_pooling_claim(const seam_world *world, seam_entity recipe, const char *name)
{
    const seam_pool pool = seam_pool_find(world, name);
    if (pool.id == 0) {
        return SEAM_POOL_IS_FREE;
    }
    const seam_entity_desc *blueprint = seam_pool_blueprint(world, pool);
    const seam_pool_slot *slot = component_in(blueprint, &seam_pool_slot_type);
    const char *builder = slot != NULL ? slot->recipe : NULL;
    const char *own = seam_entity_name(world, recipe);
    if (builder == NULL) {
        return SEAM_POOL_IS_GAMES;
    }
    if (seam_arcade_same_text(builder, own)) {
        return SEAM_POOL_IS_OWN;
    }
    seam_arcade_fail(world, recipe,
                     "its pool is not built, since \"%.80s\" has a pool named \"%.80s\" too",
                     builder, name);
    return SEAM_POOL_IS_TAKEN;
}

bool seam_pooling_build(seam_system *system, seam_entity recipe, seam_pool_desc desc)
{
    const seam_entity_desc given_blueprint = desc.blueprint;
    const seam_entity_desc *blueprint = &given_blueprint;
    seam_world *world = seam_system_world(system);
    const seam_allocator *allocator = seam_world_allocator(world);
    seam_component_value *components =
        seam_allocate(allocator, blueprint->component_count + 2, sizeof *components);
    if (components == NULL) {
        return false;
    }
    seam_mesh_primitive changed;
    const seam_pool_slot slot = {desc.name, .recipe = seam_entity_name(world, recipe)};
    const bool has_model = component_in(blueprint, &seam_mesh_model_type) != NULL;
    desc.blueprint = (seam_entity_desc){components, 0, blueprint->tags, blueprint->tag_count};
    for (uint32_t i = 0; i < blueprint->component_count; i++) {
        const seam_component_value given = blueprint->components[i];
        // A slot that held a recipe would build pools without end.
        const bool is_recipe =
            given.type == &seam_pool_type || given.type == &seam_entity_pool_type;
        if (!given.type->transient && !is_recipe && given.type != &seam_pool_slot_type) {
            components[desc.blueprint.component_count++] =
                has_model ? as_stand_in(given, &changed) : given;
        }
    }
    components[desc.blueprint.component_count++] =
        (seam_component_value){&seam_pool_slot_type, &slot};
    if (desc.original.id != 0 && component_in(blueprint, &seam_transform_type) == NULL) {
        // Its children need a pose to be spawned at.
        components[desc.blueprint.component_count++] = (seam_component_value){&seam_transform_type};
    }
    const bool built = seam_pool_create(world, &desc).id != 0;
    seam_free(allocator, components);
    if (built) {
        seam_arcade_emit(system, SEAM_POOLING_READY, (seam_entity){0},
                         &(seam_spawn_payload){desc.name, .size = (int32_t)desc.size});
    }
    return built;
}

// ---- Events ----

static void on_spawn(void *system, const seam_message *message)
{
    const seam_pooling_kind *kind = seam_system_user(system);
    const seam_spawn_payload *request = message->payload;
    seam_world *world = seam_system_world(system);
    if (request->pool != NULL && seam_pool_find(world, request->pool).id == 0) {
        seam_pooling_build_all(system, 0);
    }
    const seam_pool pool =
        request->pool != NULL ? seam_pool_find(world, request->pool) : (seam_pool){0};
    // The slot is announced only when it is in its place.
    seam_world_begin_batch(world);
    const seam_entity entity =
        pool.id != 0 ? seam_pool_acquire(world, pool, NULL) : (seam_entity){0};
    if (seam_entity_has(world, entity, &seam_pool_slot_type)) {
        seam_pool_slot *slot = seam_entity_edit(world, entity, &seam_pool_slot_type);
        slot->events = kind->prefix;
        slot->spawner_id = request->spawner_id;
    }
    seam_arcade_move_to(world, entity, request->position);
    seam_world_end_batch(world);
    if (entity.id != 0) {
        seam_arcade_emit(system, SEAM_POOLING_ACQUIRED, entity, request);
        seam_arcade_emit(system, SEAM_POOLING_SPAWNED, entity, request);
    } else if (pool.id != 0) {
        seam_arcade_emit(system, SEAM_POOLING_EXHAUSTED, entity, request);
    } else {
        seam_arcade_warn(world, request->spawner_id, "there is no pool \"%.80s\" to spawn from",
                         request->pool != NULL ? request->pool : "");
    }
}

static void on_release(void *system, const seam_message *message)
{
    seam_pool_release(seam_system_world(system), message->entity);
}

bool seam_pooling_initialize(seam_system *system)
{
    const seam_pooling_kind *kind = seam_system_user(system);
    return seam_arcade_start(system, kind->emits, kind->hears,
                             (seam_listener[]){on_spawn, on_release});
}
