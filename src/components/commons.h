// What the components of one world share: the spatial index, the loader, and a few questions about
// where things are. Positions and yaws here are the world's, whatever an entity's parent.
#ifndef SEAM_COMPONENTS_COMMONS_H
#define SEAM_COMPONENTS_COMMONS_H

#include <seam/arcade.h>

/// Footprints are added in SEAM_PHASE_BEFORE_STEP, after pools are built and before anything moves.
enum {
    SEAM_PRIORITY_POOLS = 900,
    SEAM_PRIORITY_CLEAR_SPACE = 800,
    SEAM_PRIORITY_FILL_SPACE = 700,
};

bool seam_commons_install(seam_world *world, seam_loader *loader);

/// May be NULL.
seam_loader *seam_commons_loader(const seam_world *world);

/// The active entity with this component, or this tag, that was spawned first; or null.
seam_entity seam_commons_oldest(seam_world *world, const seam_type *type);
seam_entity seam_commons_oldest_tagged(seam_world *world, const char *tag);

/// That entity's component, for writing; or NULL.
void *seam_commons_edit_oldest(seam_world *world, const seam_type *type);

/// Says which camera of the renderer stands for a component, so that any other is the game's own.
void seam_commons_note_camera(seam_world *world, seam_camera camera);

// ---- Poses and extents ----

seam_vec3 seam_arcade_position(const seam_world *world, seam_entity entity);
void seam_arcade_move_to(seam_world *world, seam_entity entity, seam_vec3 position);
void seam_arcade_set_rotation(seam_world *world, seam_entity entity, seam_quat rotation);

/// Turns towards a direction on XZ, by at most an angle. A direction of zero leaves it alone.
void seam_arcade_turn_to(seam_world *world, seam_entity entity, seam_vec3 direction, float most);

/// The entity's Physics if the simulation moves it, or NULL.
const seam_rigid_body *seam_arcade_dynamic_body(const seam_world *world, seam_entity entity);

/// The name under which an entity scores: its own, or else "Player".
const char *seam_arcade_owner(const seam_world *world, seam_entity entity);

bool seam_arcade_has_mesh(const seam_world *world, seam_entity entity);

/// The box around an entity's MeshPrimitive, before its offset and its pose; a unit cube when
/// it has none.
seam_box3 seam_arcade_shape_bounds(const seam_world *world, seam_entity entity);

/// The box around what an entity shows, before its pose: its MeshPrimitive, or else its Mesh, or
/// else a unit cube.
seam_box3 seam_arcade_bounds(const seam_world *world, seam_entity entity);

/// The box around another that a pose has placed.
seam_box3 seam_arcade_place_box(seam_box3 box, const seam_transform *pose);

/// Of the circle that stands for it on XZ.
float seam_arcade_radius(const seam_world *world, seam_entity entity);

/// The heights between which something lies.
typedef struct seam_heights {
    float low, high;
} seam_heights;

/// Of an entity whose origin is at the height `y`.
seam_heights seam_arcade_heights(const seam_world *world, seam_entity entity, float y);

/// How far one lies above or below the other; 0 when they overlap.
float seam_arcade_height_gap(seam_heights a, seam_heights b);

/// Keeps a point within half-sides about the origin; one of 0 sets no bound.
seam_vec3 seam_arcade_confine(seam_vec3 point, float half_width, float half_depth);

/// A small ball that shines in one colour, whatever the light.
seam_mesh_primitive seam_arcade_glowing_ball(float diameter, seam_rgb color);

/// A MeshPrimitive's shape, with the diameters that it leaves out filled in.
seam_shape seam_arcade_shape_of(const seam_mesh_primitive *primitive);

#endif
