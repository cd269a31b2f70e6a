// From an entity's pieces to the collider of its body.
#include "assets/internal.h"
#include "components/model/model_cache.h"
#include "components/physics/pieces.h"
#include "components/shared.h"
#include "math/internal.h"
#include "render/internal.h"

#include <math.h>

/// What is drawn flat collides this thick.
static const float THINNEST = 0.02F;

typedef struct workshop {
    const seam_subject *subject;
    seam_arena arena; ///< For the triangles.
    seam_collider_part *parts;
    uint32_t part_count;
    uint32_t piece_count;
    seam_box3 bounds;
    seam_collider_kind first_kind;
    bool has_model, has_mesh;
    bool has_failed;
} workshop;

// ---- Triangles ----

typedef struct soup {
    seam_vec3 *positions;
    uint32_t *indices;
    size_t vertex_count, index_count;
} soup;

/// With no arrays yet, it only counts.
static void pour(soup *all, const seam_collider *some, const seam_mat4 *matrix)
{
    for (uint32_t i = 0; all->indices != NULL && i < some->index_count; i++) {
        all->indices[all->index_count + i] = (uint32_t)all->vertex_count + some->indices[i];
    }
    for (uint32_t i = 0; all->positions != NULL && i < some->vertex_count; i++) {
        all->positions[all->vertex_count + i] = seam_mat4_place(matrix, some->positions[i]);
    }
    all->index_count += some->index_count;
    all->vertex_count += some->vertex_count;
}

/// Gives a soup that has been counted its arrays, and empties it.
static bool make_room(workshop *shop, soup *all)
{
    const bool fits = all->vertex_count <= SEAM_MAX_MESH_VERTICES &&
                      all->index_count <= 6 * (size_t)SEAM_MAX_MESH_VERTICES;
    *all =
        (soup){fits ? seam_arena_take(&shop->arena, all->vertex_count * sizeof(seam_vec3)) : NULL,
               fits ? seam_arena_take(&shop->arena, all->index_count * sizeof(uint32_t)) : NULL};
    return all->positions != NULL && all->indices != NULL;
}

static void pour_model(const seam_gltf *content, const seam_gltf_pose *pose,
                       const seam_gltf_selection *selection, const seam_mat4 *root, soup *all)
{
    for (uint32_t i = 0; i < content->part_count; i++) {
        const seam_gltf_part *part = &content->parts[i];
        const seam_gltf_primitive *primitive = &content->primitives[part->primitive];
        if (primitive->corners == 3 && content->nodes[part->node].is_solid &&
            seam_gltf_selects_part(selection, content, part)) {
            const seam_mat4 node = seam_model_part_matrix(content, pose, part);
            const seam_mat4 matrix = seam_mat4_multiply(root, &node);
            pour(all,
                 &(seam_collider){.positions = primitive->positions,
                                  .vertex_count = primitive->vertex_count,
                                  .indices = primitive->indices,
                                  .index_count = primitive->index_count},
                 &matrix);
        }
    }
}

/// At rest, and only the parts that its `fit` keeps.
static bool gather_model(workshop *shop, const seam_piece *piece, soup *all)
{
    const seam_world *world = shop->subject->world;
    const seam_mesh_model *mesh = seam_entity_get(world, piece->entity, &seam_mesh_model_type);
    const seam_gltf *content =
        seam_model_file_content(seam_entity_model_file(world, piece->entity));
    const seam_gltf_selection selection =
        seam_mesh_model_select(mesh, seam_entity_model_file(world, piece->entity));
    seam_gltf_pose pose = {0};
    bool gathered = seam_gltf_pose_create(content, seam_world_allocator(world), &pose);
    if (gathered) {
        pose.origin = seam_gltf_selection_origin(&selection);
        seam_gltf_pose_begin(content, &pose);
        seam_gltf_pose_end(content, &pose, false);
        pour_model(content, &pose, &selection, &piece->matrix, all);
        gathered = make_room(shop, all);
    }
    if (gathered) {
        pour_model(content, &pose, &selection, &piece->matrix, all);
    }
    seam_gltf_pose_release(&pose, seam_world_allocator(world));
    return gathered;
}

/// A piece that is only a size has the triangles of a box.
static bool gather_shape(workshop *shop, const seam_piece *piece, soup *all)
{
    const seam_world *world = shop->subject->world;
    const seam_mesh_primitive *primitive =
        seam_entity_get_enabled(world, piece->entity, &seam_mesh_primitive_type);
    const bool is_box = primitive == NULL || piece->kind == SEAM_COLLIDER_BOX;
    const seam_shape shape =
        is_box ? seam_shape_defaults(SEAM_PRIMITIVE_BOX) : seam_mesh_primitive_shape(primitive);
    seam_shape_fit fit;
    seam_triangles built = {0};
    if (!seam_shape_to_fit(&shape, &fit) ||
        !seam_triangles_build(&fit.key, seam_world_allocator(world), &built, NULL)) {
        return false;
    }
    const seam_transform boxed = {seam_vec3_lerp(piece->box.low, piece->box.high, 0.5F),
                                  seam_quat_identity(),
                                  seam_vec3_subtract(piece->box.high, piece->box.low)};
    const seam_mat4 sized = seam_mat4_from_transform(
        is_box ? &boxed : &(seam_transform){{0, 0, 0}, seam_quat_identity(), fit.size});
    const seam_mat4 matrix = seam_mat4_multiply(&piece->matrix, &sized);
    const seam_collider triangles = {.positions = built.positions,
                                     .vertex_count = built.vertex_count,
                                     .indices = built.indices,
                                     .index_count = built.index_count};
    pour(all, &triangles, &matrix);
    const bool has_room = make_room(shop, all);
    pour(all, &triangles, &matrix);
    seam_triangles_release(&built, seam_world_allocator(world));
    return has_room;
}

static void pour_walls(soup *all, const seam_edges *edges, const seam_mat4 *matrix,
                       float half_depth)
{
    static const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    for (uint32_t i = 0; i < edges->count; i++) {
        const seam_edge edge = edges->items[i];
        const seam_vec3 wall[] = {{edge.from.x, edge.from.y, -half_depth},
                                  {edge.from.x, edge.from.y, half_depth},
                                  {edge.to.x, edge.to.y, half_depth},
                                  {edge.to.x, edge.to.y, -half_depth}};
        pour(all,
             &(seam_collider){
                 .positions = wall, .vertex_count = 4, .indices = corners, .index_count = 6},
             matrix);
    }
}

/// A wall along Z on each edge. A hull is as deep as a box of its size. A mesh needs no more than
/// keeps its triangles in good shape, since what meets it is deep.
static bool gather_outline(workshop *shop, const seam_piece *piece, soup *all)
{
    seam_edges edges = {0};
    bool gathered = seam_piece_trace(shop->subject, piece, &edges);
    float around = 0;
    for (uint32_t i = 0; i < edges.count; i++) {
        const seam_edge edge = edges.items[i];
        around += fabsf(edge.to.x - edge.from.x) + fabsf(edge.to.y - edge.from.y);
    }
    const seam_vec3 scale = seam_transform_from_mat4(&piece->matrix).scale;
    const float half_depth = fmaxf(fabsf(scale.x), fabsf(scale.y)) * around *
                             (shop->has_mesh ? 2 / fmaxf((float)edges.count, 1) : 0.5F);
    if (gathered && edges.count > 0) {
        pour_walls(all, &edges, &piece->matrix, half_depth);
        gathered = make_room(shop, all);
        pour_walls(all, &edges, &piece->matrix, half_depth);
    }
    seam_free(seam_world_allocator(shop->subject->world), edges.items);
    return gathered;
}

static bool gather(workshop *shop, const seam_piece *piece, soup *all)
{
    if (shop->subject->is_flat) {
        return gather_outline(shop, piece, all);
    }
    return piece->reading != 0 ? gather_model(shop, piece, all) : gather_shape(shop, piece, all);
}

static seam_collider collider_of(seam_collider_kind kind, const soup *all)
{
    return (seam_collider){kind, .positions = all->positions,
                           .vertex_count = (uint32_t)all->vertex_count, .indices = all->indices,
                           .index_count = (uint32_t)all->index_count};
}

/// Moves the triangles to the centre of their area, which is inside their hull, and returns that.
static seam_vec3 centre_triangles(const soup *all)
{
    seam_vec3 centre = {0, 0, 0};
    float total = 0;
    for (size_t i = 0; i < all->index_count; i += 3) {
        const seam_vec3 a = all->positions[all->indices[i]];
        const seam_vec3 b = all->positions[all->indices[i + 1]];
        const seam_vec3 c = all->positions[all->indices[i + 2]];
        const float area =
            seam_vec3_length(seam_vec3_cross(seam_vec3_subtract(b, a), seam_vec3_subtract(c, a)));
        total += area;
        centre = seam_vec3_lerp(centre, seam_vec3_lerp(a, seam_vec3_lerp(b, c, 0.5F), 2.0F / 3),
                                area > 0 ? area / total : 0);
    }
    for (size_t i = 0; i < all->vertex_count; i++) {
        all->positions[i] = seam_vec3_subtract(all->positions[i], centre);
    }
    return centre;
}

// ---- Parts ----

static seam_collider_part solid_part(const workshop *shop, const seam_piece *piece)
{
    const seam_transform pose = seam_transform_from_mat4(&piece->matrix);
    const seam_vec3 sides =
        seam_vec3_multiply(seam_vec3_subtract(piece->box.high, piece->box.low), pose.scale);
    const float longest = fmaxf(fabsf(sides.x), fmaxf(fabsf(sides.y), fabsf(sides.z)));
    const float least = fminf(THINNEST, longest / 10);
    const seam_vec3 size = {fmaxf(fabsf(sides.x), least), fmaxf(fabsf(sides.y), least),
                            fmaxf(fabsf(sides.z), least)};
    const float across = piece->kind == SEAM_COLLIDER_SPHERE ? longest : fmaxf(size.x, size.z);
    return (seam_collider_part){
        shop->subject->is_flat ? seam_flat_collider(piece->kind, (seam_vec2){size.x, size.y})
                               : (seam_collider){piece->kind, size, across / 2, size.y},
        seam_mat4_place(&piece->matrix, seam_vec3_lerp(piece->box.low, piece->box.high, 0.5F)),
        seam_quat_normalize(pose.rotation)};
}

static void survey(void *user, const seam_piece *piece)
{
    workshop *shop = user;
    shop->first_kind = shop->piece_count++ == 0 ? piece->kind : shop->first_kind;
    shop->has_model |= piece->reading != 0;
    shop->has_mesh |= piece->kind == SEAM_COLLIDER_MESH;
    seam_box3_include_placed(&shop->bounds, &piece->box, &piece->matrix);
}

/// Beside a mesh every piece becomes triangles, since a compound is convex in each part.
static void add_part(void *user, const seam_piece *piece)
{
    workshop *shop = user;
    seam_collider_part part = solid_part(shop, piece);
    if (shop->has_mesh || piece->kind == SEAM_COLLIDER_HULL) {
        soup all = {0};
        if (!gather(shop, piece, &all)) {
            shop->has_failed = true;
            return;
        }
        part.position = shop->has_mesh ? seam_vec3_make(0, 0, 0) : centre_triangles(&all);
        part.rotation = seam_quat_identity();
        part.collider = collider_of(shop->has_mesh ? SEAM_COLLIDER_MESH : SEAM_COLLIDER_HULL, &all);
        part.collider.size = solid_part(shop, piece).collider.size;
    }
    shop->parts[shop->part_count++] = part;
}

// ---- The whole ----

/// An upright capsule inside the bounds, or a cylinder where that would be much the narrower.
static seam_collider_part character_of(const workshop *shop)
{
    const seam_box3 *box = &shop->bounds;
    const seam_vec3 size = seam_vec3_subtract(box->high, box->low);
    const seam_vec3 axis = seam_vec3_multiply(shop->subject->given->offset, shop->subject->scale);
    seam_vec3 centre = seam_vec3_lerp(box->low, box->high, 0.5F);
    if (shop->subject->is_flat) {
        const seam_collider_kind kind =
            shop->piece_count == 1 ? shop->first_kind : SEAM_COLLIDER_BOX;
        return (seam_collider_part){seam_flat_collider(kind, (seam_vec2){size.x, size.y}), centre,
                                    seam_quat_identity()};
    }
    float across = fminf(size.x, size.z);
    // A model's bounds hold its arms and its sword. Its body is around the axis that it turns on,
    // and about as wide as the nearest side is far.
    const float nearest = fminf(fminf(axis.x - box->low.x, box->high.x - axis.x),
                                fminf(axis.z - box->low.z, box->high.z - axis.z));
    if (shop->has_model && nearest > across / 8) {
        centre = seam_vec3_make(axis.x, centre.y, axis.z);
        across = 2 * nearest;
    }
    across = fmaxf(across, fminf(size.y, fmaxf(size.x, size.z)) / 4);
    const bool is_squat = across > 1.5F * size.y;
    return (seam_collider_part){{is_squat ? SEAM_COLLIDER_CYLINDER : SEAM_COLLIDER_CAPSULE,
                                 .radius = (is_squat ? across : fminf(across, size.y)) / 2,
                                 .height = fmaxf(size.y, THINNEST)},
                                centre,
                                seam_quat_identity()};
}

static seam_collider_part merge_meshes(workshop *shop)
{
    const seam_mat4 identity = seam_mat4_identity();
    soup all = {0};
    for (uint32_t i = 0; i < shop->part_count; i++) {
        pour(&all, &shop->parts[i].collider, &identity);
    }
    shop->has_failed |= all.index_count > 0 && !make_room(shop, &all);
    for (uint32_t i = 0; i < shop->part_count; i++) {
        pour(&all, &shop->parts[i].collider, &identity);
    }
    return (seam_collider_part){collider_of(SEAM_COLLIDER_MESH, &all), .rotation = {0, 0, 0, 1}};
}

/// Its centre of mass is that of the boxes around its parts.
static seam_collider_part join_parts(const workshop *shop)
{
    seam_vec3 centre = {0, 0, 0};
    float total = 0;
    for (uint32_t i = 0; i < shop->part_count; i++) {
        const seam_vec3 size = shop->parts[i].collider.size;
        const float volume = fmaxf(size.x * size.y * size.z, 1e-9F);
        total += volume;
        centre = seam_vec3_lerp(centre, shop->parts[i].position, volume / total);
    }
    for (uint32_t i = 0; i < shop->part_count; i++) {
        shop->parts[i].position = seam_vec3_subtract(shop->parts[i].position, centre);
    }
    return (seam_collider_part){
        {SEAM_COLLIDER_COMPOUND, .parts = shop->parts, .part_count = shop->part_count},
        centre,
        seam_quat_identity()};
}

static seam_collider_part assemble(workshop *shop)
{
    seam_pieces_visit(shop->subject, survey, shop);
    if (shop->subject->motion == SEAM_MOTION_CHARACTER) {
        return character_of(shop);
    }
    shop->parts = seam_arena_take(&shop->arena, shop->piece_count * sizeof *shop->parts);
    shop->has_failed = shop->parts == NULL;
    if (!shop->has_failed) {
        seam_pieces_visit(shop->subject, add_part, shop);
    }
    if (shop->has_failed) {
        return (seam_collider_part){0};
    }
    if (shop->part_count == 1) {
        return shop->parts[0];
    }
    return shop->has_mesh ? merge_meshes(shop) : join_parts(shop);
}

seam_body seam_pieces_make_body(const seam_subject *subject, seam_body_desc desc,
                                seam_joint_frame *centre)
{
    workshop shop = {subject, {*seam_world_allocator(subject->world)}, .bounds = seam_box3_empty()};
    const seam_collider_part whole = assemble(&shop);
    seam_body body = {0};
    *centre = (seam_joint_frame){whole.position, whole.rotation};
    desc.collider = whole.collider;
    desc.state.position =
        seam_vec3_add(desc.state.position, seam_quat_rotate(desc.state.rotation, whole.position));
    desc.state.rotation = seam_quat_multiply(desc.state.rotation, whole.rotation);
    if (shop.has_failed) {
        seam_entity_fail(subject->world, subject->entity,
                         "its collider has too many triangles, or memory ran out");
    } else if (!subject->is_flat || whole.collider.kind != SEAM_COLLIDER_MESH ||
               whole.collider.index_count > 0) {
        body = seam_body_create(seam_world_physics(subject->world), &desc);
    }
    seam_arena_release(&shop.arena);
    return body;
}
