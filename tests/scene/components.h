// Component types of the tests' own, which between them have every kind of field.
#ifndef TESTS_SCENE_COMPONENTS_H
#define TESTS_SCENE_COMPONENTS_H

#include <seam/scene.h>

typedef enum shape_form {
    FORM_BOX,
    FORM_SPHERE,
    FORM_CAPSULE,
    FORM_GROUND,
    FORM_CYLINDER,
} shape_form;

typedef struct material {
    seam_rgb diffuse;
    float alpha;
    const char *texture;
} material;

/// "MeshPrimitive", which has the highest pose rank.
typedef struct shape {
    shape_form form;
    seam_vec3 position;
    seam_quat rotation;
    float height;
    int32_t segments;
    seam_rgb color;
    bool has_color;
    material material;
} shape;

/// "Mesh".
typedef struct model {
    const char *source;
    seam_vec3 position;
    seam_quat rotation;
} model;

/// "PointLight", whose position is not zero by default.
typedef struct lamp {
    seam_vec3 position;
    float range;
} lamp;

/// "ArcCamera".
typedef struct camera {
    seam_entity target;
    float distance;
    bool follow;
} camera;

/// "Health", whose maximum is completed from its points.
typedef struct health {
    float points, maximum;
} health;

/// A type that holds a list of itself.
typedef struct waypoint {
    seam_vec2 at;
    seam_entity marker;
    seam_list branches;
} waypoint;

/// "Sundries".
typedef struct sundries {
    double precise;
    int32_t count;
    seam_rgba tint;
    const char *title;
    const char *data;
    float floor;
    bool has_floor;
    seam_list route;  ///< Of waypoint.
    seam_map scores;  ///< Of float.
    seam_map friends; ///< Of seam_entity.
} sundries;

extern const seam_type shape_type, model_type, lamp_type, camera_type, health_type, sundries_type;

/// "Marker" has no fields, and "Cache" is transient.
extern const seam_type marker_type, cache_type;

/// Registers all but "Cache". MeshPrimitive calls for the system "Draw", Mesh for "Draw" and
/// "Animate", and Health for "Heal".
bool register_test_components(seam_loader *loader);

#endif
