// GlowLayer: a halo around what shines.
#include "components/atmosphere/effect.h"
#include "components/shared.h"

#define COMPONENT seam_glow_layer

static const seam_field fields[] = {
    {SEAM_ROW(glow.intensity, "intensity", FLOAT), .minimum = 0, .maximum = 1000,
     .help = "How bright the halo is."},
    {SEAM_ROW(glow.resolution, "textureRatio", FLOAT), .minimum = 0, .maximum = 1,
     .help = "The resolution of the halo, from 0.0625 to 0.5 of the frame's; less makes it wider."},
    {SEAM_ROW(glow.includes_emissive, "includeEmissive", BOOL),
     .help = "Whether every mesh with an emissive colour glows."},
    {SEAM_ROW(enabled, "enabled", BOOL), .help = "Whether the glow is on."},
};

static const seam_glow_layer defaults = {true, {0.45F, 0.25F, true}};

const seam_type seam_glow_layer_type = {
    SEAM_TYPE(seam_glow_layer, "GlowLayer", fields),
    .defaults = &defaults,
    .help = "A halo around emissive surfaces.",
};

static const seam_field enrolled_fields[] = {
    {SEAM_FIELD(seam_enrolled_payload, mesh_entity_id, "meshEntityId", SEAM_KIND_ENTITY)}};
const seam_type seam_enrolled_payload_type = {
    SEAM_TYPE(seam_enrolled_payload, "EnrolledPayload", enrolled_fields)};

static void enrol(const seam_system *system, seam_entity layer, seam_entity mesh)
{
    const seam_glow_layer *glow =
        seam_entity_get(seam_system_world(system), layer, &seam_glow_layer_type);
    if (glow != NULL && glow->glow.includes_emissive) {
        SEAM_SYSTEM_EMIT(system, "glowlayer.mesh.enrolled", layer, seam_enrolled_payload,
                         &(seam_enrolled_payload){mesh});
    }
}

static void on_applied(void *system, const seam_message *message)
{
    const seam_query_desc meshes = {.any_of = {&seam_mesh_primitive_type, &seam_mesh_model_type}};
    seam_loop *loop = seam_world_loop(seam_system_world(system), &meshes);
    while (seam_loop_next_entity(loop)) {
        enrol(system, message->entity, loop->entities[0]);
    }
}

static void on_new_mesh(void *system, const seam_message *message)
{
    enrol(system, *(const seam_entity *)seam_system_state(system), message->entity);
}

static void set_glow(seam_renderer *renderer, const void *component)
{
    const seam_glow_layer *layer = component;
    seam_renderer_set_glow(renderer, layer != NULL && layer->enabled ? &layer->glow : NULL);
}

static const seam_effect effect = {&seam_glow_layer_type, set_glow, "glowlayer.applied",
                                   "glowlayer.cleared"};
static const seam_system_desc glow_system = {"GlowLayer",
                                             SEAM_EFFECT_ANNOUNCED(seam_glow_layer_type, effect)};
static const seam_system_desc show_system = {"GlowLayer.show",
                                             SEAM_EFFECT_SHOWN(seam_glow_layer_type, effect)};

const seam_registration seam_glow_layer_registration = {
    &seam_glow_layer_type,
    {&glow_system, &show_system},
    SEAM_EMITS({"glowlayer.applied", &seam_glow_layer_type, "The glow went on."},
               {"glowlayer.cleared", NULL, "The glow was turned off or removed."},
               {"glowlayer.mesh.enrolled", &seam_enrolled_payload_type,
                "A mesh may glow. With includeEmissive, this comes for each mesh."}),
    SEAM_HEARS(
        {"glowlayer.applied", &seam_glow_layer_type, "Enrols the meshes that are there.",
         on_applied},
        {"meshprimitive.created", &seam_primitive_payload_type, "Enrols a new shape.", on_new_mesh},
        {"mesh.loaded", &seam_model_payload_type, "Enrols a new model.", on_new_mesh}),
    .is_unique = true,
    .area = "atmosphere",
    .example = SEAM_JSON({"GlowLayer": {"intensity": 0.8}}),
};
