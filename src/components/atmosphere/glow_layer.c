// GlowLayer: a halo around what shines.
#include "components/atmosphere/effect.h"
#include "components/checks.h"

#define COMPONENT seam_glow_layer

static const seam_field fields[] = {
    {SEAM_ROW(glow.intensity, "intensity", FLOAT), .minimum = 0, .maximum = 1000,
     .help = "How bright the halo is"},
    {SEAM_ROW(glow.resolution, "textureRatio", FLOAT), .minimum = 0, .maximum = 1,
     .help = "Less makes it wider; it acts from 0.0625 to 0.5"},
    {SEAM_ROW(glow.includes_emissive, "includeEmissive", BOOL),
     .help = "Every mesh with an emissive colour glows"},
    {SEAM_ROW(enabled, "enabled", BOOL), .help = "Whether it is on"},
    {SEAM_ROW(samples, "samples", INT), .has_no_effect = true, .help = "No effect"},
};

static const seam_glow_layer defaults = {true, {0.45F, 0.25F, true}};

const seam_type seam_glow_layer_type = {
    SEAM_TYPE(seam_glow_layer, "GlowLayer", fields),
    .defaults = &defaults,
    .help = "A halo around emissive surfaces",
};

static const seam_field enrolled_fields[] = {
    {SEAM_FIELD(seam_enrolled_payload, mesh_entity_id, "meshEntityId", SEAM_KIND_ENTITY)}};
const seam_type seam_enrolled_payload_type = {
    SEAM_TYPE(seam_enrolled_payload, "EnrolledPayload", enrolled_fields)};

static const seam_event_info emits[] = {
    {"glowlayer.applied", &seam_glow_layer_type, "It went on"},
    {"glowlayer.cleared", NULL, "It was turned off or removed"},
    {"glowlayer.mesh.enrolled", &seam_enrolled_payload_type, "With includeEmissive, for each mesh"},
    {NULL},
};

static const seam_effect_kind kind = {&seam_glow_layer_type, emits};

static void enrol(const seam_system *system, seam_entity layer, seam_entity mesh)
{
    const seam_glow_layer *glow =
        seam_entity_get(seam_system_world(system), layer, &seam_glow_layer_type);
    if (glow != NULL && glow->glow.includes_emissive) {
        seam_arcade_emit(system, SEAM_EFFECT_OWN, layer, &(seam_enrolled_payload){mesh});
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
    const seam_effect_state *state = seam_system_state(system);
    enrol(system, state->applied, message->entity);
}

static bool initialize(seam_system *system)
{
    static const seam_event_info hears[] = {{"glowlayer.applied", &seam_glow_layer_type},
                                            {"meshprimitive.created", &seam_primitive_payload_type},
                                            {"mesh.loaded", &seam_model_payload_type},
                                            {NULL}};
    return seam_effect_initialize(system) &&
           seam_arcade_start(system, NULL, hears,
                             (seam_listener[]){on_applied, on_new_mesh, on_new_mesh});
}

static const seam_system_desc glow_layer_system = {
    SEAM_EFFECT_SYSTEM("GlowLayer", seam_glow_layer_type, kind), .initialize = initialize};

const seam_registration seam_glow_layer_registration = {
    &seam_glow_layer_type, {&glow_layer_system}, .emits = emits, .check = seam_checks_alone};
