// What PointLight and SpotLight share.
#ifndef SEAM_COMPONENTS_LIGHT_LAMP_H
#define SEAM_COMPONENTS_LIGHT_LAMP_H

#include "components/library.h"

#define SEAM_LAMP_FIELD(member, kind) SEAM_FIELD(seam_lamp, member, #member, kind)

// clang-format off
#define SEAM_LAMP_FIELDS                                                                           \
    {SEAM_LAMP_FIELD(position, SEAM_KIND_VEC3), .role = SEAM_ROLE_POSITION,                        \
     .help = "Where the entity is; an offset if it also has a Transform"},                         \
    {SEAM_LAMP_FIELD(intensity, SEAM_KIND_FLOAT), .help = "Multiplies both colours"},              \
    {SEAM_LAMP_FIELD(range, SEAM_KIND_FLOAT), .minimum = 0, .maximum = SEAM_ARCADE_HUGE,           \
     .help = "Where it has faded to nothing"},                                                     \
    {SEAM_LAMP_FIELD(diffuse, SEAM_KIND_RGB), .aliases = "color", .help = "The light's colour"},   \
    {SEAM_LAMP_FIELD(specular, SEAM_KIND_RGB), .help = "The colour of its highlights"}
// clang-format on

enum {
    SEAM_LAMP_CREATED,
    SEAM_LAMP_INTENSITY_CHANGED,
    SEAM_LAMP_MOVED,
    SEAM_LAMP_EVENTS,
};

/// The `user` of a lamp's system.
typedef struct seam_lamp_kind {
    const seam_type *type;
    seam_type announced; ///< A transient seam_lamp: what listeners last heard of.
    seam_event_info emits[SEAM_LAMP_EVENTS + 1];
} seam_lamp_kind;

bool seam_lamp_initialize(seam_system *system);
void seam_lamp_added(seam_system *system, seam_entity entity);
void seam_lamp_announce_changes(seam_system *system, const seam_loop *loop, float dt);

#define SEAM_LAMP_SYSTEM(system_name, lamp_type, kind)                                             \
    .name = (system_name), .user = (void *)&(kind), .phase = SEAM_PHASE_AFTER_STEP,                \
    .query.terms = {{&(lamp_type)}, {&(kind).announced, SEAM_WRITE | SEAM_OPTIONAL}},              \
    .state_size = SEAM_LAMP_EVENTS * sizeof(seam_event), .initialize = seam_lamp_initialize,       \
    .each_entity = seam_lamp_announce_changes, .entity_added = seam_lamp_added

/// The lamp with its position and direction in the world.
seam_lamp seam_lamp_place(const seam_lamp *lamp, const seam_transform *world_pose);

#endif
