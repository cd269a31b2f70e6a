// Skybox as a skybox of the renderer; Fog, ToneMapping and GlowLayer as its settings.
#include "components/draw.h"
#include "components/library.h"

// ---- Skies ----

static void detach(void *world, seam_node node)
{
    seam_skybox_destroy(seam_world_renderer(world), (seam_skybox){node.id});
}

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)view;
    const seam_drawing *drawing = user;
    return (seam_node){seam_skybox_create(drawing->renderer, NULL).id};
}

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    const seam_drawing *drawing = user;
    const seam_sky_dome *dome = view->renderable;
    seam_skybox_set(drawing->renderer, (seam_skybox){node.id}, &dome->sky);
}

const seam_drawer seam_skybox_drawer = {
    .detach = detach,
    .sync = {.name = "Drawing.skyboxes",
             .renderable = &seam_skybox_type,
             .create = create,
             .apply = apply,
             .needs_new_node = seam_drawing_keep_node},
};

// ---- Effects ----

static void set_fog(seam_renderer *renderer, const void *component)
{
    const seam_fog_effect *effect = component;
    seam_renderer_set_fog(renderer, effect != NULL && effect->enabled ? &effect->fog : NULL);
}

static void set_tone_mapping(seam_renderer *renderer, const void *component)
{
    seam_renderer_set_tone_mapping(renderer, component);
}

static void set_glow(seam_renderer *renderer, const void *component)
{
    const seam_glow_layer *layer = component;
    seam_renderer_set_glow(renderer, layer != NULL && layer->enabled ? &layer->glow : NULL);
}

typedef struct effect {
    const char *system_name;
    const seam_type *type;
    /// NULL turns the effect off.
    void (*set)(seam_renderer *renderer, const void *component);
} effect;

static const effect effects[] = {
    {"Drawing.fog", &seam_fog_type, set_fog},
    {"Drawing.toneMapping", &seam_tone_mapping_type, set_tone_mapping},
    {"Drawing.glow", &seam_glow_layer_type, set_glow},
};

/// Only a change reaches the renderer, so a game with no such component can set the effect itself.
static void show_oldest(seam_system *system, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    seam_renderer *renderer = seam_world_renderer(world);
    if (renderer == NULL) {
        return;
    }
    const effect *kind = seam_system_user(system);
    seam_entity *shown = seam_system_state(system);
    const seam_entity oldest = seam_query_oldest(seam_system_query(system));
    bool has_changed = oldest.id != shown->id;
    seam_loop *edited = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(edited)) {
        has_changed |= edited->entities[0].id == oldest.id;
    }
    if (has_changed) {
        kind->set(renderer, seam_entity_get(world, oldest, kind->type));
        *shown = oldest;
    }
}

bool seam_drawing_install_effects(seam_world *world)
{
    for (uint32_t i = 0; i < SEAM_COUNT(effects); i++) {
        const seam_system_desc desc = {
            .name = effects[i].system_name,
            .query.terms = {{effects[i].type, SEAM_CHANGED}},
            .phase = SEAM_PHASE_RENDER,
            .unpausable = true,
            .user = (void *)&effects[i],
            .state_size = sizeof(seam_entity),
            .update = show_oldest,
        };
        if (!seam_arcade_add_system(world, desc)) {
            return false;
        }
    }
    return true;
}
