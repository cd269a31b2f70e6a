// Nothing is baked: each answer comes from the physics and the spatial hash as they are.
#include "arcade/navigation/terrain.h"

#include <string.h>

enum {
    /// What moves of itself, or can be pushed, is no wall.
    WALLS = SEAM_BODIES_STATIC | SEAM_BODIES_KINEMATIC,
    FLOORS = WALLS | SEAM_BODIES_ONE_WAY,
    RAY_WORK = 4,
    CAST_WORK = 16,
    MOST_PUSHES = 4,
    MOST_HALVINGS = 3,
    MOST_STRIDES = 512,
};

/// No place is further out, so that the physics can answer for all.
static const float FURTHEST = 1e7F;

static bool is_flat(const walker *who)
{
    return who->build.kind == WALKER_TOP_DOWN || who->build.kind == WALKER_SIDE_VIEW;
}

static walker bodiless_walker(seam_world *world, seam_entity entity)
{
    const float radius = seam_clamp(seam_entity_radius(world, entity), 0.01F, FURTHEST);
    const seam_vec3 place = seam_entity_ground_position(world, entity);
    return (walker){
        world, {WALKER_BODILESS, .radius = radius, .height = radius}, {place.x, 0, place.z}};
}

walker seam_walker_of(seam_world *world, seam_entity entity)
{
    const seam_character *character = SEAM_GET_ENABLED(world, entity, seam_character);
    const seam_rigid_body *body = seam_entity_dynamic_body(world, entity);
    seam_vec3 middle;
    seam_vec3 size;
    if (character == NULL || body == NULL ||
        !seam_entity_character_bounds(world, entity, &middle, &size)) {
        return bodiless_walker(world, entity);
    }
    const float width = seam_clamp(size.x, 0.02F, FURTHEST);
    const float height = seam_clamp(size.y, 0.02F, FURTHEST);
    walker who = {world,
                  {WALKER_UPRIGHT, (uint32_t)body->collision_mask, width / 2, width, height,
                   character->has_step_height ? fminf(character->step_height, height) : height / 4,
                   fmaxf(seam_cos(character->max_slope), 0.2F)},
                  {middle.x, middle.y - height / 2, middle.z},
                  .is_grounded = character->is_grounded};
    if (seam_entity_is_flat(world, entity)) {
        who.build.kind = seam_arcade_falls(world, entity) ? WALKER_SIDE_VIEW : WALKER_TOP_DOWN;
        who.build.radius = fminf(width, height) / 2;
        who.place = seam_vec3_make(middle.x, 0, -middle.y);
    }
    who.offset = seam_ground_way(seam_entity_ground_position(world, entity), who.place);
    return who;
}

// ---- Asking the physics ----

static seam_vec3 in_physics(const walker *who, seam_vec3 place)
{
    const seam_vec3 near = {seam_clamp(place.x, -FURTHEST, FURTHEST),
                            seam_clamp(place.y, -FURTHEST, FURTHEST),
                            seam_clamp(place.z, -FURTHEST, FURTHEST)};
    return is_flat(who) ? seam_vec3_make(near.x, -near.z, 0) : near;
}

/// In 3D, it is only what lies above the steps that the walker climbs.
static seam_shape_query shape_at(const walker *who, seam_vec3 place, float margin)
{
    const walker_build *build = &who->build;
    seam_shape_query query = {.origin = in_physics(who, place),
                              .rotation = {0, 0, 0, 1},
                              .mask = build->mask,
                              .kinds = WALLS};
    if (is_flat(who)) {
        const seam_vec3 size = {build->width + 2 * margin, build->height + 2 * margin,
                                4 * (build->width + build->height)};
        query.collider = (seam_collider){SEAM_COLLIDER_BOX, size};
        return query;
    }
    const float radius = build->radius + margin;
    const float height = fmaxf(build->height - build->step_height, 2 * radius);
    query.collider = (seam_collider){SEAM_COLLIDER_CAPSULE, .radius = radius, .height = height};
    query.origin.y += build->step_height + height / 2;
    return query;
}

static bool cast_ray(walker *who, seam_vec3 from, seam_vec3 to, uint32_t kinds, seam_entity ignored,
                     seam_entity_hit *hit)
{
    const seam_vec3 origin = in_physics(who, from);
    const seam_vec3 way = seam_vec3_subtract(in_physics(who, to), origin);
    const seam_physics_ray ray = {origin, way, seam_vec3_length(way), who->build.mask, kinds};
    who->work += RAY_WORK;
    return ray.length > 1e-6F && seam_world_cast_ray(who->world, &ray, ignored, hit);
}

static bool can_slide(walker *who, seam_vec3 from, seam_vec3 to, seam_entity ignored)
{
    // A character keeps a skin's width from walls, which a cast along one must not graze.
    seam_shape_query query = shape_at(who, from, -0.01F * who->build.radius);
    query.direction = seam_vec3_subtract(in_physics(who, to), in_physics(who, from));
    query.length = seam_vec3_length(query.direction);
    who->work += CAST_WORK;
    return query.length <= 1e-6F || !seam_world_cast_shape(who->world, &query, ignored, NULL);
}

// ---- Floors ----

bool seam_terrain_find_floor(walker *who, seam_vec3 *place, float low, float high)
{
    // One ray may fall into the crack between two tiles.
    for (uint32_t attempt = 0; attempt < 2; attempt++) {
        const float aside = (float)attempt * who->build.radius;
        const seam_vec3 top = {place->x + 0.19F * aside, high, place->z + 0.13F * aside};
        seam_entity_hit hit;
        if (cast_ray(who, top, seam_vec3_make(top.x, low, top.z), FLOORS, (seam_entity){0}, &hit) &&
            hit.normal.y >= who->build.least_rise - 1e-3F) {
            place->y = hit.point.y;
            return true;
        }
    }
    return false;
}

/// How much the floor can rise or fall over a distance that the walker walks.
static float most_climb(const walker *who, float distance)
{
    const float cosine = who->build.least_rise;
    return who->build.step_height + distance * sqrtf(1 - cosine * cosine) / cosine;
}

/// Halving a rise tells a slope or stairs from one step that is too high.
static bool is_gradual(walker *who, seam_vec3 from, seam_vec3 to, uint32_t halvings)
{
    const float step = who->build.step_height;
    const float rise = fabsf(to.y - from.y);
    if (rise <= 1.02F * step || halvings == MOST_HALVINGS) {
        return rise <= fmaxf(1.02F * step, most_climb(who, ground_distance(from, to)) - step);
    }
    seam_vec3 middle = seam_vec3_lerp(from, to, 0.5F);
    return seam_terrain_find_floor(who, &middle, middle.y - rise, middle.y + rise) &&
           is_gradual(who, from, middle, halvings + 1) && is_gradual(who, middle, to, halvings + 1);
}

/// Sets the height of `to`, if there is a floor near that of `from`. A walker drops by up to half
/// its height, as from a table.
static bool follow_floor(walker *who, seam_vec3 from, seam_vec3 *to)
{
    const float climb = most_climb(who, ground_distance(from, *to));
    const float drop = who->build.height / 2;
    return seam_terrain_find_floor(who, to, from.y - fmaxf(climb, drop), from.y + climb) &&
           ((to->y <= from.y && to->y >= from.y - drop) || is_gradual(who, from, *to, 0));
}

static uint32_t count_strides(const walker *who, seam_vec3 from, seam_vec3 to)
{
    return (uint32_t)seam_clamp(ceilf(ground_distance(from, to) / who->build.radius), 1,
                                MOST_STRIDES);
}

/// Whether the floor under one side of the walker rises too abruptly, as it does for one that
/// gets onto stairs from the side. That side may well hang over a drop.
static bool stubs_flank(walker *who, seam_vec3 from, seam_vec3 to, float side)
{
    const seam_vec3 way = seam_vec3_normalize(seam_ground_way(from, to), seam_vec3_make(0, 0, 0));
    const seam_vec3 aside =
        seam_vec3_scale(seam_vec3_make(-way.z, 0, way.x), 0.8F * side * who->build.radius);
    const uint32_t strides = count_strides(who, from, to);
    seam_vec3 last = seam_vec3_add(from, aside);
    seam_terrain_find_floor(who, &last, from.y, from.y + who->build.step_height);
    for (uint32_t i = 1; i <= strides; i++) {
        seam_vec3 next = seam_vec3_add(seam_vec3_lerp(from, to, (float)i / (float)strides), aside);
        next.y = last.y;
        if (!follow_floor(who, last, &next)) {
            return next.y > last.y;
        }
        last = next;
    }
    return false;
}

/// Whether the walker is clear of an edge within its radius of crossing it. At a grazing angle it
/// would ride along the edge, and not drop.
static bool can_land(walker *who, seam_vec3 below, seam_vec3 end)
{
    const seam_vec3 way = seam_ground_way(below, end);
    const seam_vec3 landing = seam_vec3_add(
        below, seam_vec3_scale(way, fminf(who->build.radius / seam_vec3_length(way), 1)));
    seam_shape_query query = shape_at(who, landing, 0);
    query.collider.kind = SEAM_COLLIDER_CYLINDER;
    who->work += CAST_WORK;
    return seam_world_overlap(who->world, &query, (seam_entity){0}, NULL, 0) == 0;
}

/// The casts bend with the floor, so that they meet neither it nor a ceiling that it runs under.
static bool can_walk_upright(walker *who, seam_vec3 from, seam_vec3 *to, seam_entity ignored)
{
    const uint32_t strides = count_strides(who, from, *to);
    seam_vec3 bend = from;
    seam_vec3 last = from;
    bool climbs = false;
    for (uint32_t i = 1; i <= strides; i++) {
        seam_vec3 next = seam_vec3_lerp(from, *to, (float)i / (float)strides);
        if (!follow_floor(who, last, &next)) {
            return false;
        }
        if (fabsf(next.y - bend.y) > who->build.step_height / 4) {
            const seam_vec3 over = {next.x, fmaxf(next.y, last.y), next.z};
            if (!can_slide(who, bend, last, ignored) || !can_slide(who, last, over, ignored)) {
                return false;
            }
            if (next.y < last.y && !is_gradual(who, last, next, 0) && !can_land(who, next, *to)) {
                return false;
            }
            climbs |= next.y > bend.y;
            bend = next;
        }
        last = next;
    }
    *to = last;
    return can_slide(who, bend, last, ignored) &&
           !(climbs && (stubs_flank(who, from, last, 1) || stubs_flank(who, from, last, -1)));
}

static bool drops_at(walker *who, seam_vec3 direction, float distance)
{
    seam_vec3 ahead = seam_vec3_add(who->place, seam_vec3_scale(direction, distance));
    const float climb = fmaxf(most_climb(who, distance + who->build.radius),
                              is_flat(who) ? 0 : 0.51F * who->build.height);
    if (is_flat(who)) {
        const seam_vec3 below = {ahead.x, 0, ahead.z + who->build.height / 2 + climb};
        return !cast_ray(who, ahead, below, FLOORS | SEAM_BODIES_DYNAMIC, (seam_entity){0}, NULL);
    }
    const seam_vec3 top = {ahead.x, ahead.y + who->build.height / 2, ahead.z};
    ahead.y -= climb;
    return !cast_ray(who, top, ahead, FLOORS | SEAM_BODIES_DYNAMIC, (seam_entity){0}, NULL);
}

bool seam_terrain_drops_ahead(walker *who, seam_vec3 way)
{
    const float length = seam_vec3_length(way);
    if (!who->is_grounded || length == 0 || who->build.kind == WALKER_TOP_DOWN) {
        return false;
    }
    // It walks over a gap that is narrower than itself.
    const seam_vec3 direction = seam_vec3_scale(way, 1 / length);
    const float near = fminf(who->build.width / 8, length);
    return drops_at(who, direction, near) &&
           drops_at(who, direction, near + 0.75F * who->build.width) &&
           can_slide(who, who->place, seam_vec3_add(who->place, seam_vec3_scale(direction, near)),
                     (seam_entity){0});
}

seam_vec3 seam_terrain_turn_from_drop(walker *who, seam_vec3 way)
{
    const seam_vec3 ahead = seam_vec3_normalize(way, seam_vec3_make(1, 0, 0));
    for (uint32_t i = 2; i < 8 && who->build.kind == WALKER_UPRIGHT; i++) {
        const uint32_t eighths = i / 2;
        const seam_quat turn =
            seam_quat_from_yaw((float)eighths * (i % 2 ? -SEAM_PI : SEAM_PI) / 4);
        const seam_vec3 direction = seam_quat_rotate(turn, ahead);
        if (!drops_at(who, direction, who->build.radius)) {
            return seam_vec3_scale(direction, seam_vec3_length(way));
        }
    }
    return seam_vec3_make(0, 0, 0);
}

// ---- Obstacles ----

static bool is_another(void *ignored, const seam_footprint *found)
{
    return found->entity.id != ((const seam_entity *)ignored)->id;
}

/// In stretches, so that the hash gives only those that are near the line.
static bool passes_obstacles(walker *who, seam_vec3 from, seam_vec3 to, float radius,
                             seam_entity ignored)
{
    const uint32_t stretches = (uint32_t)seam_clamp(
        ceilf(ground_distance(from, to) / (8 * who->build.radius)), 1, MOST_STRIDES);
    for (uint32_t i = 0; i < stretches; i++) {
        who->work++;
        if (seam_space_sweep(seam_world_space(who->world),
                             seam_vec3_lerp(from, to, (float)i / (float)stretches),
                             seam_vec3_lerp(from, to, (float)(i + 1) / (float)stretches), radius,
                             SEAM_SPACE_OBSTACLE, is_another, &ignored) != NULL) {
            return false;
        }
    }
    return true;
}

static seam_vec3 leave_obstacles(const walker *who, seam_vec3 place, float margin)
{
    return seam_space_slide(seam_world_space(who->world), place, seam_vec3_make(0, 0, 0),
                            who->build.radius + margin);
}

// ---- Both ----

seam_vec3 seam_terrain_settle(walker *who, seam_vec3 place)
{
    place = leave_obstacles(who, place, 0);
    const float depth = 4 * who->build.height;
    const float top = place.y + who->build.step_height;
    if (who->build.kind != WALKER_UPRIGHT) {
        place.y = 0;
    } else if (!seam_terrain_find_floor(who, &place, top - depth, top)) {
        seam_terrain_find_floor(who, &place, top, top + depth);
    }
    return place;
}

bool seam_terrain_can_walk(walker *who, seam_vec3 from, seam_vec3 to, float reach,
                           seam_entity ignored)
{
    const float distance = ground_distance(from, to);
    seam_vec3 end = seam_vec3_lerp(from, to, distance > reach ? 1 - reach / distance : 0);
    // A sweep gives a box square corners, and at this radius those lie within the round ones.
    if (!passes_obstacles(who, from, end, 0.7F * who->build.radius, ignored)) {
        return false;
    }
    const bool is_open = who->build.kind == WALKER_UPRIGHT
                             ? can_walk_upright(who, from, &end, ignored)
                             : !is_flat(who) || can_slide(who, from, end, ignored);
    return is_open &&
           fabsf(end.y - to.y) <= who->build.step_height + fminf(reach, who->build.height) / 2 &&
           (reach == 0 || seam_terrain_can_reach(who, end, to, ignored));
}

bool seam_terrain_find_elbow(walker *who, seam_vec3 from, seam_vec3 to, seam_vec3 *elbow)
{
    seam_vec3 elbows[] = {{to.x, from.y, from.z}, {from.x, from.y, to.z}};
    for (uint32_t i = 0; i < SEAM_COUNT(elbows); i++) {
        if ((who->build.kind != WALKER_UPRIGHT || follow_floor(who, from, &elbows[i])) &&
            seam_terrain_can_walk(who, from, elbows[i], 0, (seam_entity){0}) &&
            seam_terrain_can_walk(who, elbows[i], to, 0, (seam_entity){0})) {
            *elbow = elbows[i];
            return true;
        }
    }
    return false;
}

bool seam_terrain_can_reach(walker *who, seam_vec3 from, seam_vec3 to, seam_entity ignored)
{
    const seam_vec3 up = {0, who->build.height / 2, 0};
    return passes_obstacles(who, from, to, 0, ignored) &&
           (who->build.kind == WALKER_BODILESS ||
            !cast_ray(who, seam_vec3_add(from, up), seam_vec3_add(to, up), WALLS, ignored, NULL));
}

/// Which is deeper must not depend on the order of the bodies, which a load changes.
static bool is_deeper(const seam_body_hit *hit, const seam_body_hit *other)
{
    if (hit->distance != other->distance) {
        return hit->distance < other->distance;
    }
    const seam_vec3 one = hit->normal;
    const seam_vec3 two = other->normal;
    if (one.x != two.x) {
        return one.x < two.x;
    }
    return one.y != two.y ? one.y < two.y : one.z < two.z;
}

typedef struct fitting {
    float margin; ///< In radii.
    /// A cylinder finds the foot of a steep slope, which the lifted capsule passes over. On stairs
    /// it never fits.
    bool is_square;
} fitting;

/// How far along the ground a place must move to be out of the wall that it is deepest in.
static seam_vec3 find_push(const walker *who, seam_vec3 place, fitting fit)
{
    const float margin = fit.margin * who->build.radius;
    seam_shape_query query = shape_at(who, place, margin);
    if (fit.is_square && who->build.kind == WALKER_UPRIGHT) {
        query.collider.kind = SEAM_COLLIDER_CYLINDER;
    }
    uint32_t count = 0;
    const seam_body_hit *hits =
        who->build.kind != WALKER_BODILESS
            ? seam_physics_overlap(seam_world_physics(who->world), &query, (seam_body){0}, &count)
            : NULL;
    if (count == 0) {
        return seam_ground_way(place, leave_obstacles(who, place, margin));
    }
    const seam_body_hit *deepest = hits;
    for (uint32_t i = 1; i < count; i++) {
        deepest = is_deeper(&hits[i], deepest) ? &hits[i] : deepest;
    }
    const seam_vec3 normal = deepest->normal;
    const seam_vec3 way = seam_vec3_make(normal.x, 0, is_flat(who) ? -normal.y : normal.z);
    // Nothing along the ground leads out from under a ceiling.
    const float level = seam_vec3_dot(way, way);
    return level > 0.05F ? seam_vec3_scale(way, -deepest->distance / level)
                         : seam_vec3_make(FURTHEST, 0, 0);
}

static bool push_out(walker *who, seam_vec3 *place, float leeway, fitting fit)
{
    seam_vec3 moved = *place;
    for (uint32_t i = 0; i <= MOST_PUSHES; i++) {
        const seam_vec3 push = find_push(who, moved, fit);
        if (seam_vec3_length(push) <= fit.margin * who->build.radius / 2) {
            *place = moved;
            return true;
        }
        moved = seam_vec3_add(moved, push);
        const float climb = most_climb(who, seam_vec3_length(push));
        if (ground_distance(*place, moved) > leeway ||
            (who->build.kind == WALKER_UPRIGHT &&
             !seam_terrain_find_floor(who, &moved, moved.y - climb, moved.y + climb))) {
            return false;
        }
    }
    return false;
}

bool seam_terrain_make_room(walker *who, seam_vec3 *place, float leeway)
{
    // It keeps its distance from walls where it can, and squeezes through where it must.
    if (!push_out(who, place, leeway, (fitting){0.15F})) {
        return push_out(who, place, leeway, (fitting){0.02F});
    }
    if (who->build.kind == WALKER_UPRIGHT) {
        push_out(who, place, who->build.radius, (fitting){0.15F, true});
    }
    return true;
}

// ---- Changes to obstacles ----

static uint64_t hash_floats(uint64_t seed, const float *numbers, uint32_t count)
{
    seam_random mixer = {seed};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        mixer = (seam_random){seam_random_next(&mixer) ^ bits};
    }
    return seam_random_next(&mixer);
}

uint64_t seam_terrain_hash_obstacles(const walker *who, seam_box3 box)
{
    uint64_t sum = 0;
    seam_space_search search =
        seam_space_near(seam_world_space(who->world), seam_vec3_lerp(box.low, box.high, 0.5F),
                        ground_distance(box.low, box.high) / 2, SEAM_SPACE_OBSTACLE);
    for (const seam_footprint *found; (found = seam_space_next(&search)) != NULL;) {
        const float shape[] = {found->center.x, found->center.z, found->radius,  found->half.x,
                               found->half.y,   found->x_axis.x, found->x_axis.y};
        sum += hash_floats(1, shape, SEAM_COUNT(shape));
    }
    return sum;
}
