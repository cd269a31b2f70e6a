// From colliders to the engine's shapes, which equal colliders share.
#include "physics/physics.h"

#include <math.h>

/// A hull that is flatter than this is made as thick, since an engine needs it to have volume.
static const float THINNEST_HULL = 0.02F;

static bool has_points(const seam_collider *collider)
{
    return collider->kind == SEAM_COLLIDER_MESH || collider->kind == SEAM_COLLIDER_HULL;
}

// ---- Checking ----

static const char *find_mistake_in_points(const seam_collider *collider)
{
    if (collider->positions == NULL || collider->vertex_count == 0) {
        return "a mesh or a hull needs positions";
    }
    if (collider->index_count % 3 != 0 ||
        (collider->index_count > 0 && collider->indices == NULL) ||
        (collider->index_count == 0 && collider->kind == SEAM_COLLIDER_MESH)) {
        return "a mesh needs indices in threes";
    }
    for (uint32_t i = 0; i < collider->index_count; i++) {
        if (collider->indices[i] >= collider->vertex_count) {
            return "an index is past the last vertex";
        }
    }
    return seam_floats_are_finite(collider->positions, collider->vertex_count * sizeof(seam_vec3))
               ? NULL
               : "a position is not finite";
}

static const char *find_mistake_in_parts(const seam_collider *collider)
{
    if (collider->parts == NULL || collider->part_count == 0) {
        return "a compound needs parts";
    }
    const char *mistake = NULL;
    for (uint32_t i = 0; i < collider->part_count && mistake == NULL; i++) {
        const seam_collider_part *part = &collider->parts[i];
        if (part->collider.kind == SEAM_COLLIDER_MESH ||
            part->collider.kind == SEAM_COLLIDER_COMPOUND) {
            return "a part of a compound cannot be a mesh or a compound";
        }
        mistake = seam_floats_are_finite(&part->position, sizeof(seam_joint_frame))
                      ? seam_collider_find_mistake(&part->collider)
                      : "a number is not finite";
    }
    return mistake;
}

const char *seam_collider_find_mistake(const seam_collider *collider)
{
    if ((uint32_t)collider->kind > SEAM_COLLIDER_COMPOUND) {
        return "the kind of collider is unknown";
    }
    if (!seam_floats_are_finite(&collider->size, sizeof collider->size + 2 * sizeof(float))) {
        return "a number is not finite";
    }
    if (collider->kind == SEAM_COLLIDER_COMPOUND) {
        return find_mistake_in_parts(collider);
    }
    return has_points(collider) ? find_mistake_in_points(collider) : NULL;
}

static float tame_length(float length)
{
    return seam_clamp(length, SEAM_PHYSICS_LEAST, SEAM_PHYSICS_LARGEST);
}

seam_collider seam_collider_tame(const seam_collider *given)
{
    const float radius = tame_length(given->radius);
    switch (given->kind) {
    case SEAM_COLLIDER_SPHERE:
        return (seam_collider){given->kind, .radius = radius};
    case SEAM_COLLIDER_BOX:
        return (seam_collider){
            given->kind,
            {tame_length(given->size.x), tame_length(given->size.y), tame_length(given->size.z)}};
    case SEAM_COLLIDER_CAPSULE:
        return (seam_collider){given->kind, .radius = radius,
                               .height = fmaxf(tame_length(given->height), 2 * radius)};
    case SEAM_COLLIDER_CYLINDER:
        return (seam_collider){given->kind, .radius = radius, .height = tame_length(given->height)};
    default:
        return (seam_collider){given->kind};
    }
}

seam_vec3 seam_collider_half_size(const seam_collider *collider)
{
    const float radius = collider->radius;
    return collider->kind == SEAM_COLLIDER_BOX
               ? seam_vec3_scale(collider->size, 0.5F)
               : seam_vec3_make(
                     radius, collider->kind == SEAM_COLLIDER_SPHERE ? radius : collider->height / 2,
                     radius);
}

// ---- Points ----

/// Copies each different position once, and gives each given vertex its new number.
static bool weld(const seam_collider *given, seam_vec3 *positions, uint32_t *count,
                 uint32_t *numbers, const seam_allocator *allocator)
{
    seam_index_map seen = {0};
    const bool has_room = seam_index_map_reserve(&seen, given->vertex_count, allocator);
    for (uint32_t i = 0; has_room && i < given->vertex_count; i++) {
        // Adding zero turns -0 into 0.
        const seam_vec3 point = seam_vec3_add(seam_physics_limit(given->positions[i]), SEAM_ZERO);
        uint32_t bits[3];
        memcpy(bits, &point, sizeof bits);
        const seam_index_key key = {(uint64_t)bits[0] << 32 | bits[1], bits[2] >> 1};
        if (seam_index_map_get(&seen, key) == 0) {
            positions[(*count)++] = point;
            seam_index_map_put(&seen, key, *count, allocator);
        }
        numbers[i] = seam_index_map_get(&seen, key) - 1;
    }
    seam_index_map_release(&seen, allocator);
    return has_room;
}

static seam_vec3 normal_of(seam_vec3 a, seam_vec3 b, seam_vec3 c)
{
    return seam_vec3_cross(seam_vec3_subtract(b, a), seam_vec3_subtract(c, a));
}

static uint32_t copy_triangles(const seam_collider *given, const uint32_t *numbers,
                               const seam_vec3 *positions, uint32_t *indices)
{
    const float least_area = 1e-9F;
    uint32_t count = 0;
    for (uint32_t i = 0; i < given->index_count; i += 3) {
        uint32_t *corners = indices + count;
        for (uint32_t corner = 0; corner < 3; corner++) {
            corners[corner] = numbers[given->indices[i + corner]];
        }
        const seam_vec3 normal =
            normal_of(positions[corners[0]], positions[corners[1]], positions[corners[2]]);
        count += seam_vec3_length(normal) > least_area ? 3 : 0;
    }
    return count;
}

/// How far the points spread across the plane of three that lie far apart.
static float depth_of(const seam_vec3 *points, uint32_t count)
{
    seam_vec3 farthest = points[0];
    for (uint32_t i = 1; i < count; i++) {
        if (seam_vec3_length(seam_vec3_subtract(points[i], points[0])) >
            seam_vec3_length(seam_vec3_subtract(farthest, points[0]))) {
            farthest = points[i];
        }
    }
    seam_vec3 normal = SEAM_ZERO;
    for (uint32_t i = 1; i < count; i++) {
        const seam_vec3 other = normal_of(points[0], farthest, points[i]);
        normal = seam_vec3_length(other) > seam_vec3_length(normal) ? other : normal;
    }
    normal = seam_vec3_normalize(normal, SEAM_ZERO);
    float low = 0;
    float high = 0;
    for (uint32_t i = 1; i < count; i++) {
        const float height = seam_vec3_dot(seam_vec3_subtract(points[i], points[0]), normal);
        low = fminf(low, height);
        high = fmaxf(high, height);
    }
    return high - low;
}

/// Adds three points beside each, which gives volume to a point, a line or any plane.
static void thicken(seam_vec3 *points, uint32_t *count)
{
    static const seam_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (uint32_t i = 0; i < 3 * *count; i++) {
        points[*count + i] =
            seam_vec3_subtract(points[i / 3], seam_vec3_scale(axes[i % 3], THINNEST_HULL));
    }
    *count *= 4;
}

static bool own_points(seam_shape_record *shape, const seam_collider *given,
                       const seam_allocator *allocator)
{
    const float depth = given->kind == SEAM_COLLIDER_HULL
                            ? depth_of(given->positions, given->vertex_count)
                            : INFINITY;
    const bool is_flat = !(depth >= THINNEST_HULL / 2);
    const size_t room = (size_t)given->vertex_count * (is_flat ? 4 : 1);
    seam_collider *own = &shape->collider;
    seam_vec3 *positions = seam_allocate(allocator, 3 * room + given->index_count, sizeof(float));
    uint32_t *numbers = seam_allocate(allocator, given->vertex_count, sizeof *numbers);
    own->positions = positions;
    const bool is_welded = positions != NULL && numbers != NULL &&
                           weld(given, positions, &own->vertex_count, numbers, allocator);
    if (is_welded) {
        uint32_t *indices = (uint32_t *)(positions + room);
        own->indices = indices;
        own->index_count = copy_triangles(given, numbers, positions, indices);
        if (is_flat) {
            thicken(positions, &own->vertex_count);
        }
        shape->thickness = is_flat ? THINNEST_HULL : depth;
    }
    seam_free(allocator, numbers);
    return is_welded;
}

// ---- Sharing ----

static void hash_words(uint64_t hashes[2], const void *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
        hashes[0] = seam_hash_number(hashes[0] ^ word);
        hashes[1] += hashes[0];
    }
}

/// At 95 bits, colliders with one key are taken to be equal.
static seam_index_key key_of(const seam_collider *given)
{
    const seam_collider tamed = seam_collider_tame(given);
    uint64_t hashes[2] = {tamed.kind + 1U};
    hash_words(hashes, &tamed.size, 5);
    if (has_points(given)) {
        hash_words(hashes, &given->vertex_count, 1);
        hash_words(hashes, given->positions, 3 * (size_t)given->vertex_count);
        hash_words(hashes, given->indices, given->index_count);
    }
    return (seam_index_key){hashes[0], (uint32_t)(hashes[1] >> 33)};
}

static void measure(seam_shape_record *shape)
{
    const seam_vec3 half = seam_collider_half_size(&shape->collider);
    shape->bounds = has_points(&shape->collider) ? seam_box3_empty()
                                                 : (seam_box3){seam_vec3_scale(half, -1), half};
    for (uint32_t i = 0; i < shape->collider.vertex_count; i++) {
        seam_box3_include(&shape->bounds, shape->collider.positions[i]);
    }
    const seam_vec3 size = seam_vec3_subtract(shape->bounds.high, shape->bounds.low);
    shape->thickness = tame_length(fminf(fminf(shape->thickness, size.x), fminf(size.y, size.z)));
}

static bool fill_shape(seam_physics *physics, seam_shape_record *shape, const seam_collider *given,
                       seam_error *error)
{
    const seam_allocator *allocator = &physics->context.allocator;
    shape->collider = seam_collider_tame(given);
    shape->thickness = INFINITY;
    if ((has_points(given) && !own_points(shape, given, allocator)) ||
        !seam_index_map_reserve(&physics->shapes_by_key, physics->shapes.live_count, allocator)) {
        return false;
    }
    if (given->kind == SEAM_COLLIDER_MESH && shape->collider.index_count == 0) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "no triangle of the mesh has any area");
    }
    measure(shape);
    return physics->adapter->add_shape(physics->engine, seam_handle_slot(shape->id),
                                       &shape->collider, error);
}

static void forget_shape(seam_physics *physics, const seam_shape_record *shape)
{
    seam_free(&physics->context.allocator, shape->collider.positions);
    seam_handles_remove(&physics->shapes, seam_handle_slot(shape->id));
}

static seam_shape_record *claim_shape(seam_physics *physics, const seam_collider *given,
                                      seam_error *error)
{
    const seam_index_key key = key_of(given);
    const uint32_t number = seam_index_map_get(&physics->shapes_by_key, key);
    seam_shape_record *shape =
        number != 0 ? seam_handles_at(&physics->shapes, number - 1)
                    : seam_handles_add(&physics->shapes, &physics->context.allocator);
    if (number == 0 && shape != NULL) {
        if (!fill_shape(physics, shape, given, error)) {
            forget_shape(physics, shape);
            return NULL;
        }
        shape->key = key;
        seam_index_map_put(&physics->shapes_by_key, key, seam_handle_slot(shape->id) + 1,
                           &physics->context.allocator);
    }
    if (shape != NULL) {
        shape->users++;
    }
    return shape;
}

void seam_physics_release_shapes(seam_physics *physics, const seam_engine_collider *claimed)
{
    for (uint32_t i = 0; i < claimed->part_count; i++) {
        seam_shape_record *shape = seam_handles_at(&physics->shapes, claimed->parts[i].shape);
        if (--shape->users == 0) {
            physics->adapter->remove_shape(physics->engine, claimed->parts[i].shape);
            seam_index_map_remove(&physics->shapes_by_key, shape->key);
            forget_shape(physics, shape);
        }
    }
    seam_free(&physics->context.allocator, claimed->parts);
}

// ---- Mass ----

/// The mean square distance of a solid's matter from its centre, along each of its axes. A hull
/// counts as the box around it, and a capsule as a cylinder and a sphere.
static seam_vec3 spread_of(const seam_shape_record *shape)
{
    const seam_vec3 size = seam_vec3_subtract(shape->bounds.high, shape->bounds.low);
    const float radius = shape->collider.radius;
    const float square = radius * radius;
    if (shape->collider.kind == SEAM_COLLIDER_CYLINDER) {
        return seam_vec3_make(square / 4, size.y * size.y / 12, square / 4);
    }
    if (shape->collider.kind != SEAM_COLLIDER_SPHERE &&
        shape->collider.kind != SEAM_COLLIDER_CAPSULE) {
        return seam_vec3_scale(seam_vec3_multiply(size, size), 1.0F / 12);
    }
    const float half = size.y / 2 - radius;
    const float caps = 2 * radius / (2 * radius + 3 * half); // Their share of the mass.
    const float across = square * (caps / 5 + (1 - caps) / 4);
    const float along =
        caps * (square / 5 + half * half + 0.75F * half * radius) + (1 - caps) * half * half / 3;
    return seam_vec3_make(across, along, across);
}

/// The same for a part, along its body's axes and from the body's origin.
static seam_vec3 spread_in_body(const seam_shape_record *shape, const seam_engine_part *part)
{
    const seam_vec3 own = spread_of(shape);
    const seam_vec3 axes[] = {{sqrtf(own.x), 0, 0}, {0, sqrtf(own.y), 0}, {0, 0, sqrtf(own.z)}};
    seam_vec3 spread = seam_vec3_multiply(part->position, part->position);
    for (uint32_t i = 0; i < SEAM_COUNT(axes); i++) {
        const seam_vec3 turned = seam_quat_rotate(part->rotation, axes[i]);
        spread = seam_vec3_add(spread, seam_vec3_multiply(turned, turned));
    }
    return spread;
}

/// Each part has a share of the mass by the box around it.
static void weigh(const seam_physics *physics, seam_engine_collider *claimed)
{
    seam_vec3 spread = SEAM_ZERO;
    float total = 0;
    claimed->thickness = SEAM_PHYSICS_LARGEST;
    for (uint32_t i = 0; i < claimed->part_count; i++) {
        const seam_shape_record *shape = seam_handles_at(&physics->shapes, claimed->parts[i].shape);
        const seam_vec3 size = seam_vec3_subtract(shape->bounds.high, shape->bounds.low);
        const float volume = tame_length(size.x) * tame_length(size.y) * tame_length(size.z);
        total += volume;
        spread = seam_vec3_lerp(spread, spread_in_body(shape, &claimed->parts[i]), volume / total);
        claimed->thickness = fminf(claimed->thickness, shape->thickness);
    }
    const float least = SEAM_PHYSICS_LEAST * SEAM_PHYSICS_LEAST;
    claimed->inertia =
        seam_vec3_make(fmaxf(spread.y + spread.z, least), fmaxf(spread.x + spread.z, least),
                       fmaxf(spread.x + spread.y, least));
}

bool seam_physics_claim_shapes(seam_physics *physics, const seam_collider *collider,
                               seam_engine_collider *claimed, seam_error *error)
{
    const bool is_compound = collider->kind == SEAM_COLLIDER_COMPOUND;
    const seam_collider_part whole = {*collider};
    const seam_collider_part *given = is_compound ? collider->parts : &whole;
    const uint32_t count = is_compound ? collider->part_count : 1;
    seam_engine_part *parts = seam_allocate(&physics->context.allocator, count, sizeof *parts);
    *claimed = (seam_engine_collider){parts};
    for (uint32_t i = 0; parts != NULL && i < count; i++) {
        const seam_shape_record *shape = claim_shape(physics, &given[i].collider, error);
        if (shape == NULL) {
            return false;
        }
        parts[claimed->part_count++] =
            (seam_engine_part){seam_handle_slot(shape->id), seam_physics_limit(given[i].position),
                               seam_quat_normalize(given[i].rotation)};
    }
    weigh(physics, claimed);
    return parts != NULL;
}
