// From what an entity looks like to the pieces that it collides as.
#include "components/physics/pieces.h"

#include "base/internal.h"
#include "components/model/model_cache.h"
#include "components/physics/bodies.h"
#include "components/shared.h"
#include "math/internal.h"
#include "render/internal.h"

#include <math.h>

/// A ground or a disc has no thickness, so this much is solid below it.
static const float FLOOR_THICKNESS = 1;

/// Of a first-person camera, above its eye.
static const float FOREHEAD = 0.1F;

typedef enum finding {
    FOUND_NOTHING,
    FOUND_PIECE,
    FOUND_UNREAD,
} finding;

static seam_box3 box_around(seam_vec3 centre, seam_vec3 size)
{
    const seam_vec3 half = {fabsf(size.x) / 2, fabsf(size.y) / 2, fabsf(size.z) / 2};
    return (seam_box3){seam_vec3_subtract(centre, half), seam_vec3_add(centre, half)};
}

static seam_mat4 place_under(const seam_mat4 *parent, seam_transform pose)
{
    pose.rotation = seam_quat_normalize(pose.rotation);
    const seam_mat4 own = seam_mat4_from_transform(&pose);
    return seam_mat4_multiply(parent, &own);
}

// ---- The shape that follows a mesh ----

static bool is_even(float a, float b)
{
    return fabsf(fabsf(a) - fabsf(b)) <= 1e-3F * fabsf(a);
}

/// Only a body that stays put or is led can be hollow.
static seam_collider_kind kind_for_triangles(const seam_subject *subject)
{
    return subject->motion == SEAM_MOTION_DYNAMIC || subject->given->is_trigger
               ? SEAM_COLLIDER_HULL
               : SEAM_COLLIDER_MESH;
}

/// A round shape that is stretched is no longer one that an engine has.
static seam_collider_kind kind_for_shape(const seam_subject *subject, const seam_shape *shape,
                                         seam_vec3 scale)
{
    const bool is_round = is_even(scale.x, scale.z);
    const bool is_unstretched = is_round && is_even(scale.x, scale.y);
    switch (shape->primitive) {
    case SEAM_PRIMITIVE_SPHERE:
        return is_unstretched ? SEAM_COLLIDER_SPHERE : SEAM_COLLIDER_HULL;
    case SEAM_PRIMITIVE_CAPSULE:
        return is_unstretched ? SEAM_COLLIDER_CAPSULE : SEAM_COLLIDER_HULL;
    case SEAM_PRIMITIVE_CYLINDER:
        // With few sides it is a prism, which does not roll.
        return is_round && shape->diameter_top == shape->diameter_bottom && shape->tessellation > 8
                   ? SEAM_COLLIDER_CYLINDER
                   : SEAM_COLLIDER_HULL;
    case SEAM_PRIMITIVE_DISC:
        return is_round ? SEAM_COLLIDER_CYLINDER : kind_for_triangles(subject);
    case SEAM_PRIMITIVE_TORUS:
    case SEAM_PRIMITIVE_TUBE:
        return kind_for_triangles(subject);
    default:
        return SEAM_COLLIDER_BOX;
    }
}

static bool takes_triangles(seam_collider_kind kind)
{
    return kind == SEAM_COLLIDER_MESH || kind == SEAM_COLLIDER_HULL;
}

// ---- One entity. `piece` comes with the entity, its matrix and the kind that is asked for. ----

static uint64_t hash_shape(const seam_shape *shape)
{
    seam_shape_fit fit = {0};
    seam_shape_to_fit(shape, &fit);
    return seam_hash_text((const char *)&fit, offsetof(seam_shape_fit, radius)) | 1;
}

static void take_primitive(const seam_subject *subject, const seam_mesh_primitive *primitive,
                           seam_piece *piece)
{
    const seam_shape shape = seam_mesh_primitive_shape(primitive);
    piece->matrix = place_under(
        &piece->matrix, (seam_transform){primitive->position, primitive->rotation, {1, 1, 1}});
    piece->box = seam_entity_shape_bounds(subject->world, piece->entity);
    const seam_vec3 scale = seam_transform_from_mat4(&piece->matrix).scale;
    const bool is_flat =
        shape.primitive == SEAM_PRIMITIVE_GROUND || shape.primitive == SEAM_PRIMITIVE_DISC;
    if (piece->kind == SEAM_COLLIDER_AUTO) {
        piece->kind = kind_for_shape(subject, &shape, scale);
    } else if (is_flat &&
               (piece->kind == SEAM_COLLIDER_SPHERE || piece->kind == SEAM_COLLIDER_CAPSULE)) {
        piece->kind = SEAM_COLLIDER_BOX;
    }
    if (takes_triangles(piece->kind)) {
        piece->geometry = hash_shape(&shape);
    } else if (is_flat && subject->motion != SEAM_MOTION_DYNAMIC) {
        piece->box.low.y = -FLOOR_THICKNESS / fmaxf(fabsf(scale.y), 1e-6F);
    }
}

static finding take_model(const seam_subject *subject, const seam_mesh_model *mesh,
                          seam_piece *piece)
{
    const seam_mesh_source *source =
        seam_entity_get(subject->world, piece->entity, &seam_mesh_source_type);
    if (!mesh->auto_load || seam_same_text(mesh->src, NULL)) {
        return FOUND_NOTHING;
    }
    if (source == NULL || source->reading == 0) {
        return FOUND_UNREAD;
    }
    if (seam_box3_is_empty(&source->bounds)) {
        return FOUND_NOTHING;
    }
    // A model that follows turns by itself, and a collider does not turn with it.
    seam_mesh_model fixed = *mesh;
    if (mesh->follow) {
        fixed.follow = false;
        fixed.position = seam_vec3_make(0, mesh->position.y, 0);
        fixed.rotation = seam_quat_from_yaw(mesh->yaw_offset);
    }
    piece->matrix =
        place_under(&piece->matrix, seam_mesh_source_place(source, &fixed, NULL, &source->bounds));
    piece->box = source->bounds;
    piece->kind = piece->kind == SEAM_COLLIDER_AUTO ? kind_for_triangles(subject) : piece->kind;
    piece->reading = source->reading;
    piece->geometry = 1;
    return FOUND_PIECE;
}

static finding take_flat(const seam_subject *subject, seam_piece *piece)
{
    seam_world *world = subject->world;
    if (seam_entity_is_map(world, piece->entity)) {
        piece->kind = SEAM_COLLIDER_MESH;
        piece->geometry = seam_map_solids_hash(world, piece->entity);
        return piece->geometry != 0 ? FOUND_PIECE : FOUND_UNREAD;
    }
    if (!seam_entity_flat_bounds(world, piece->entity, &piece->box)) {
        return FOUND_NOTHING;
    }
    piece->geometry = seam_polygon_hash(world, piece->entity);
    if (piece->kind == SEAM_COLLIDER_AUTO) {
        piece->kind = piece->geometry != 0 ? kind_for_triangles(subject)
                                           : seam_flat_kind(world, piece->entity);
    }
    return FOUND_PIECE;
}

/// A primitive stands in for a model beside it, unless triangles are asked for.
static finding take_drawn(const seam_subject *subject, seam_piece *piece)
{
    if (subject->is_flat) {
        return take_flat(subject, piece);
    }
    const seam_mesh_primitive *primitive =
        seam_entity_get_enabled(subject->world, piece->entity, &seam_mesh_primitive_type);
    const seam_mesh_model *mesh =
        seam_entity_get_enabled(subject->world, piece->entity, &seam_mesh_model_type);
    const finding found = mesh != NULL && (primitive == NULL || takes_triangles(piece->kind))
                              ? take_model(subject, mesh, piece)
                              : FOUND_NOTHING;
    if (found != FOUND_NOTHING || primitive == NULL) {
        return found;
    }
    take_primitive(subject, primitive, piece);
    return FOUND_PIECE;
}

static void take_size(const seam_subject *subject, seam_box3 box, seam_piece *piece)
{
    const seam_mesh_primitive *primitive =
        seam_entity_get_enabled(subject->world, piece->entity, &seam_mesh_primitive_type);
    if (piece->kind == SEAM_COLLIDER_AUTO && primitive != NULL) {
        const seam_shape shape = seam_mesh_primitive_shape(primitive);
        piece->kind = kind_for_shape(subject, &shape, seam_vec3_make(1, 1, 1));
    }
    if (piece->kind == SEAM_COLLIDER_AUTO && subject->is_flat) {
        piece->kind = seam_flat_kind(subject->world, piece->entity);
    }
    if (piece->kind == SEAM_COLLIDER_AUTO || takes_triangles(piece->kind)) {
        piece->kind = SEAM_COLLIDER_BOX;
    }
    piece->box = box;
}

// ---- Compounds ----

typedef struct visitor {
    const seam_subject *subject;
    void (*visit)(void *user, const seam_piece *piece);
    void *user;
    uint32_t count;
    bool is_unread;
} visitor;

static void offer(visitor *each, const seam_piece *piece, finding found)
{
    each->is_unread |= found == FOUND_UNREAD;
    if (found == FOUND_PIECE) {
        each->count++;
        each->visit(each->user, piece);
    }
}

/// A child with a Physics of its own is another body, and so is all that is below it.
static void visit_children(visitor *each, seam_entity parent, const seam_mat4 *matrix)
{
    seam_world *world = each->subject->world;
    for (seam_entity child = seam_entity_first_child(world, parent); child.id != 0;
         child = seam_entity_next_sibling(world, child)) {
        const seam_entity *owner = seam_entity_get(world, child, &seam_body_part_type);
        if (!seam_entity_is_active(world, child) ||
            seam_entity_is_enabled(world, child, &seam_rigid_body_type)) {
            continue;
        }
        if (owner == NULL || owner->id != each->subject->entity.id) {
            seam_entity_set(world, child, &seam_body_part_type, &each->subject->entity);
        }
        const seam_transform *pose = seam_entity_get(world, child, &seam_transform_type);
        const seam_mat4 below =
            pose != NULL
                ? place_under(matrix, each->subject->is_flat ? seam_transform_flatten(pose) : *pose)
                : *matrix;
        seam_piece piece = {child, SEAM_COLLIDER_AUTO, .matrix = below};
        offer(each, &piece, take_drawn(each->subject, &piece));
        visit_children(each, child, &below);
    }
}

/// It is about the middle of what is drawn. A character's stands where that stands.
static seam_box3 sized_box(const seam_subject *subject)
{
    const seam_vec3 size = subject->given->size;
    const seam_box3 drawn = seam_entity_bounds(subject->world, subject->entity);
    const bool is_drawn = seam_entity_has_mesh(subject->world, subject->entity) ||
                          (subject->is_flat && drawn.low.z == drawn.high.z);
    seam_vec3 centre = seam_vec3_lerp(drawn.low, drawn.high, 0.5F);
    if (subject->motion == SEAM_MOTION_CHARACTER && is_drawn) {
        centre =
            seam_vec3_make(subject->is_flat ? centre.x : 0, drawn.low.y + fabsf(size.y) / 2, 0);
    }
    return box_around(centre, size);
}

/// What is drawn, unless a size or a first-person camera says otherwise.
static finding take_own(const seam_subject *subject, seam_piece *piece)
{
    const seam_first_person_camera *camera =
        subject->motion == SEAM_MOTION_CHARACTER
            ? SEAM_GET_ENABLED(subject->world, subject->entity, seam_first_person_camera)
            : NULL;
    if (subject->given->has_size) {
        if (take_drawn(subject, &(seam_piece){piece->entity, SEAM_COLLIDER_BOX,
                                              .matrix = piece->matrix}) == FOUND_UNREAD) {
            return FOUND_UNREAD;
        }
        take_size(subject, sized_box(subject), piece);
    } else if (camera != NULL) {
        take_size(subject,
                  (seam_box3){{-camera->radius, -fmaxf(camera->eye_height, 0), -camera->radius},
                              {camera->radius, FOREHEAD, camera->radius}},
                  piece);
    } else {
        return take_drawn(subject, piece);
    }
    return FOUND_PIECE;
}

bool seam_pieces_visit(const seam_subject *subject,
                       void (*visit)(void *user, const seam_piece *piece), void *user)
{
    const seam_rigid_body *given = subject->given;
    const bool is_compound = given->shape_type == SEAM_COLLIDER_COMPOUND;
    seam_vec3 offset = seam_vec3_multiply(given->offset, subject->scale);
    offset.z = subject->is_flat ? 0 : offset.z;
    const seam_mat4 root =
        seam_mat4_from_transform(&(seam_transform){offset, seam_quat_identity(), subject->scale});
    const seam_piece bare = {subject->entity, is_compound ? SEAM_COLLIDER_AUTO : given->shape_type,
                             .matrix = root};
    visitor each = {subject, visit, user};
    seam_piece piece = bare;
    offer(&each, &piece, take_own(subject, &piece));
    if (is_compound || (each.count == 0 && !each.is_unread)) {
        seam_simulation_follow_families(subject->world);
        visit_children(&each, subject->entity, &root);
    }
    if (each.count == 0 && !each.is_unread) {
        piece = bare;
        take_size(subject, box_around(seam_vec3_make(0, 0, 0), seam_vec3_make(1, 1, 1)), &piece);
        offer(&each, &piece, FOUND_PIECE);
    }
    return !each.is_unread;
}
