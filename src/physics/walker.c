// Moving a character's shape by casts: sliding, stepping and finding the ground.
#include "physics/walker.h"

#include <math.h>

enum {
    MOST_SLIDES = 4
};

static const seam_vec3 UP = {0, 1, 0};
static const seam_vec3 DOWN = {0, -1, 0};

/// Below this, a move is not worth a cast.
static const float LEAST_MOVE = 1e-5F;

static seam_vec3 level(seam_vec3 vector)
{
    return seam_vec3_make(vector.x, 0, vector.z);
}

static seam_vec3 along(seam_vec3 from, seam_vec3 direction, float distance)
{
    return seam_vec3_add(from, seam_vec3_scale(direction, distance));
}

/// A flat one may be measured in pixels, and far from the origin, where a float is coarse.
static float skin_of(const seam_body_desc *desc)
{
    const seam_vec3 half = seam_collider_half_size(&desc->collider);
    const float least = fminf(half.x, half.y);
    return desc->is_flat ? least / 50 : fminf(0.02F, least / 8);
}

seam_collider seam_character_core(const seam_body_desc *desc)
{
    const seam_collider *collider = &desc->collider;
    const float skin = skin_of(desc);
    const seam_vec3 size =
        seam_vec3_subtract(collider->size, seam_vec3_make(2 * skin, 2 * skin, 0));
    return seam_collider_tame(&(seam_collider){collider->kind, size, collider->radius - skin,
                                               collider->height - 2 * skin});
}

seam_walker seam_walker_make(seam_physics *physics, const seam_character_record *record,
                             float seconds)
{
    const seam_body_record *body = seam_handles_find(&physics->bodies, record->body.id);
    const seam_character *character = &record->character;
    const seam_vec3 half = seam_collider_half_size(&body->desc.collider);
    const seam_engine_query query = {
        .collider = seam_character_core(&body->desc),
        .origin = body->desc.state.position,
        .rotation = seam_quat_identity(),
        .group = body->desc.group,
        .mask = body->desc.group != 0 ? body->desc.mask : 0,
        .kinds = SEAM_BODIES_SOLID,
        .ignored = seam_handle_slot(body->id),
    };
    return (seam_walker){
        .physics = physics,
        .query = query,
        .skin = skin_of(&body->desc),
        .radius = half.x,
        .half_height = half.y,
        .step_height = character->has_step_height ? character->step_height : half.y / 2,
        // A slope of just the steepest angle is climbed, whatever the rounding.
        .least_rise = fmaxf(seam_cos(character->max_slope) - 1e-3F, 0.02F),
        .floor_y = character->has_floor ? character->floor_y : -INFINITY,
        .footing = record->footing,
        .seconds = seconds,
        .is_flat = body->desc.is_flat,
        .is_top_down = body->desc.is_flat && physics->gravity.y * character->gravity_scale == 0,
    };
}

static const seam_body_record *body_of(const seam_walker *walker, const seam_touch *touch)
{
    return seam_handles_at(&walker->physics->bodies, touch->first);
}

static bool is_dynamic(const seam_walker *walker, const seam_touch *touch)
{
    return body_of(walker, touch)->desc.motion == SEAM_MOTION_DYNAMIC;
}

static bool is_walkable(const seam_walker *walker, seam_vec3 normal)
{
    return normal.y >= walker->least_rise && !walker->is_top_down;
}

/// Flat bodies have depth only so that they meet, and an engine may find a touch anywhere in it.
static seam_touch in_plane(const seam_walker *walker, seam_touch touch)
{
    if (walker->is_flat) {
        touch.point.z = walker->query.origin.z;
        touch.normal = seam_vec3_normalize(seam_vec3_make(touch.normal.x, touch.normal.y, 0), UP);
    }
    return touch;
}

// ---- Casts ----

static bool cast_shape(const seam_walker *walker, const seam_engine_query *query, seam_touch *hit)
{
    if (!walker->physics->adapter->cast_shape(walker->physics->engine, query, hit)) {
        return false;
    }
    *hit = in_plane(walker, *hit);
    return true;
}

/// Only a thin sole meets one-way bodies, so that one which it is passing through hides no other.
static bool cast_sole(const seam_walker *walker, seam_engine_query query, seam_touch *hit)
{
    const float skin = walker->skin;
    const float feet = query.origin.y - walker->half_height;
    const float reach = walker->radius - skin;
    query.collider = (seam_collider){walker->is_flat ? SEAM_COLLIDER_BOX : SEAM_COLLIDER_CYLINDER,
                                     {2 * reach, skin, 2 * reach},
                                     reach,
                                     skin};
    query.collider = seam_collider_tame(&query.collider);
    query.origin.y = feet + 1.5F * skin;
    query.kinds = SEAM_BODIES_ONE_WAY;
    for (uint32_t tries = 0; tries < 2 && cast_shape(walker, &query, hit); tries++) {
        // A lift has moved already, perhaps past the sole.
        const float lift = fmaxf(body_of(walker, hit)->desc.state.velocity.y, 0) * walker->seconds;
        const float sole = feet + query.direction.y * hit->distance;
        if (is_walkable(walker, hit->normal) && hit->point.y <= sole + 3 * skin + lift) {
            return true;
        }
        query.ignored = hit->first;
    }
    return false;
}

static bool find_obstacle(const seam_walker *walker, seam_engine_query query, seam_touch *hit)
{
    const bool is_hit = cast_shape(walker, &query, hit);
    query.length = is_hit ? hit->distance : query.length;
    seam_touch ledge;
    if (walker->physics->one_way_count == 0 || !cast_sole(walker, query, &ledge)) {
        return is_hit;
    }
    *hit = ledge;
    return true;
}

/// Whether anything is in the way. If so, the hit's distance is how far it can go, which is
/// negative when it is already closer than a skin.
static bool cast(const seam_walker *walker, seam_vec3 direction, float length, seam_touch *hit)
{
    // A surface that is met at a slant is a skin away long before it is hit.
    const float foresight = 4 * walker->skin;
    seam_engine_query query = walker->query;
    query.direction = direction;
    query.length = fminf(length + foresight, SEAM_PHYSICS_LARGEST);
    if (!find_obstacle(walker, query, hit)) {
        return false;
    }
    const float slant = fmaxf(-seam_vec3_dot(hit->normal, direction), walker->skin / foresight);
    hit->distance -= walker->skin / slant;
    return hit->distance < length;
}

/// Goes as far as it can, and leaves in `motion` what is left. Returns whether it hit anything.
static bool advance(seam_walker *walker, seam_vec3 *motion, seam_touch *hit)
{
    const float length = seam_vec3_length(*motion);
    if (length < LEAST_MOVE) {
        return false;
    }
    const seam_vec3 direction = seam_vec3_scale(*motion, 1 / length);
    const bool is_hit = cast(walker, direction, length, hit);
    const float distance = is_hit ? fmaxf(hit->distance, 0) : length;
    walker->query.origin = along(walker->query.origin, direction, distance);
    *motion = seam_vec3_scale(direction, length - distance);
    return is_hit;
}

/// Whether a ray down from `from` meets a surface to stand on.
static bool find_floor(const seam_walker *walker, seam_vec3 from, float length, seam_touch *floor)
{
    seam_engine_query query = walker->query;
    query.origin = from;
    query.direction = DOWN;
    query.length = length;
    return walker->physics->adapter->cast_ray(walker->physics->engine, &query, floor) &&
           is_walkable(walker, floor->normal);
}

// ---- The ground ----

/// A round foot meets the edge of a step with a steep normal, so the tread beyond is looked for:
/// close by, and then past any bevel. A ball has a top too, but is no step.
static bool find_tread(const seam_walker *walker, const seam_touch *edge, seam_vec3 inward,
                       seam_touch *tread)
{
    const float near = walker->skin;
    const float far = is_dynamic(walker, edge) ? near : walker->radius / 3;
    return find_floor(walker, along(along(edge->point, inward, near), UP, 2 * near), 4 * near,
                      tread) ||
           (far > near &&
            find_floor(walker, along(along(edge->point, inward, far), UP, far), far + near, tread));
}

/// Whether there is a floor at most a step below a tread, on the walker's side of its edge.
static bool is_above_floor(const seam_walker *walker, const seam_touch *edge, seam_vec3 inward,
                           float height)
{
    const float length = walker->step_height + walker->skin - (height - edge->point.y);
    seam_touch floor;
    return length > 0 &&
           (find_floor(walker, along(edge->point, inward, -walker->skin), length, &floor) ||
            find_floor(walker, along(edge->point, inward, -walker->radius / 2), length, &floor));
}

/// Whether what a cast down has hit is ground. An edge is if it belongs to a step, and not if it is
/// the brink of a drop, or a ledge that a jump fell short of.
static bool find_footing(const seam_walker *walker, const seam_touch *hit, seam_vec3 heading,
                         seam_footing *footing)
{
    *footing =
        (seam_footing){true, {body_of(walker, hit)->id}, hit->point, hit->normal, hit->point.y};
    if (is_walkable(walker, hit->normal)) {
        return true;
    }
    const seam_vec3 inward =
        seam_vec3_normalize(level(seam_vec3_scale(hit->normal, -1)), SEAM_ZERO);
    seam_touch tread;
    if (hit->normal.y <= 0 || !find_tread(walker, hit, inward, &tread)) {
        return false;
    }
    footing->normal = tread.normal;
    footing->height = tread.point.y;
    const bool climbs = walker->footing.exists && seam_vec3_dot(heading, inward) > 0;
    return climbs ? tread.point.y - walker->footing.height <= walker->step_height + walker->skin / 2
                  : is_above_floor(walker, hit, inward, tread.point.y);
}

static float height_over_floor(const seam_walker *walker)
{
    return walker->query.origin.y - walker->half_height - walker->floor_y;
}

static bool stand_on_floor(seam_walker *walker)
{
    seam_vec3 *centre = &walker->query.origin;
    centre->y = walker->floor_y + walker->half_height;
    walker->footing =
        (seam_footing){true, {0}, {centre->x, walker->floor_y, centre->z}, UP, walker->floor_y};
    return true;
}

bool seam_walker_settle(seam_walker *walker, float reach, seam_vec3 heading)
{
    const float height = height_over_floor(walker);
    seam_touch hit;
    seam_footing footing;
    if (height <= 0 || !cast(walker, DOWN, fminf(reach, height), &hit)) {
        return height <= reach && stand_on_floor(walker);
    }
    if (!find_footing(walker, &hit, heading, &footing)) {
        return false;
    }
    // Standing still, it does not follow the engine's rounding.
    walker->query.origin.y -=
        fabsf(hit.distance) > walker->skin / 64 ? fmaxf(hit.distance, -walker->skin) : 0;
    walker->footing = footing;
    return true;
}

static bool is_on_one_way(const seam_walker *walker)
{
    const seam_body_record *ground =
        seam_handles_find(&walker->physics->bodies, walker->footing.body.id);
    return ground != NULL && ground->desc.is_one_way;
}

bool seam_walker_drop(seam_walker *walker)
{
    // Solid ground beside the one-way body may hold it up too.
    seam_engine_query query = walker->query;
    query.direction = DOWN;
    query.length = 5 * walker->skin;
    seam_touch hit;
    if (!is_on_one_way(walker) || cast_shape(walker, &query, &hit)) {
        return false;
    }
    walker->query.origin.y -= 4 * walker->skin;
    return true;
}

// ---- Sliding ----

static seam_vec3 clip(seam_vec3 motion, seam_vec3 normal)
{
    return along(motion, normal, -fminf(seam_vec3_dot(motion, normal), 0));
}

/// What is left of a motion along a surface, or along its crease with the one that was met before.
static seam_vec3 deflect(seam_vec3 motion, seam_vec3 normal, seam_vec3 last_normal)
{
    const seam_vec3 clipped = clip(motion, normal);
    const bool is_same_surface = seam_vec3_dot(normal, last_normal) > 0.999F;
    if (is_same_surface || seam_vec3_dot(clipped, last_normal) >= 0) {
        return clipped;
    }
    const seam_vec3 crease = seam_vec3_normalize(seam_vec3_cross(normal, last_normal), SEAM_ZERO);
    return seam_vec3_scale(crease, seam_vec3_dot(motion, crease));
}

seam_block seam_walker_slide(seam_walker *walker, seam_vec3 motion)
{
    seam_block block = {0};
    seam_vec3 last_normal = SEAM_ZERO;
    seam_touch hit;
    for (uint32_t i = 0; i < MOST_SLIDES && advance(walker, &motion, &hit); i++) {
        block = block.is_blocked ? block : (seam_block){true, hit};
        motion = deflect(motion, hit.normal, last_normal);
        last_normal = hit.normal;
    }
    return block;
}

bool seam_walker_fall(seam_walker *walker, float rise)
{
    const float from = walker->query.origin.y;
    seam_vec3 motion = {0, rise, 0};
    seam_vec3 last_normal = SEAM_ZERO;
    seam_touch hit = {0};
    uint32_t hits = 0;
    for (; hits < MOST_SLIDES && advance(walker, &motion, &hit); hits++) {
        seam_footing footing;
        if (rise > 0 && is_walkable(walker, seam_vec3_scale(hit.normal, -1))) {
            return true;
        }
        if (rise < 0 && find_footing(walker, &hit, SEAM_ZERO, &footing)) {
            walker->footing = footing;
            return true;
        }
        motion = deflect(motion, hit.normal, last_normal);
        last_normal = hit.normal;
    }
    if (rise < 0 && height_over_floor(walker) <= 0) {
        return stand_on_floor(walker);
    }
    // Wedged between steep surfaces it stands too, or it could never jump out.
    const bool is_wedged = hits > 1 && (walker->query.origin.y - from) / rise < 0.01F;
    if (is_wedged && rise < 0) {
        walker->footing = (seam_footing){true,
                                         {body_of(walker, &hit)->id},
                                         hit.point,
                                         UP,
                                         walker->query.origin.y - walker->half_height};
    }
    return is_wedged;
}

// ---- Walking ----

/// Slopes do not slow it, and what is too steep is an upright wall, which gives no height.
static seam_block slide_along_ground(seam_walker *walker, seam_vec3 motion)
{
    seam_block block = {0};
    seam_vec3 last_wall = SEAM_ZERO;
    seam_touch hit;
    for (uint32_t i = 0; i < MOST_SLIDES && advance(walker, &motion, &hit); i++) {
        motion = level(motion);
        if (is_walkable(walker, hit.normal)) {
            motion.y = fmaxf(-seam_vec3_dot(motion, hit.normal) / hit.normal.y, 0);
            continue;
        }
        block = block.is_blocked ? block : (seam_block){true, hit};
        const seam_vec3 wall = seam_vec3_normalize(level(hit.normal), SEAM_ZERO);
        motion = level(deflect(motion, wall, last_wall));
        last_wall = wall;
    }
    return block;
}

/// Goes up, forward and down again. Returns whether that ends on ground at most a step higher.
static bool step_over(seam_walker *walker, seam_vec3 motion, seam_block *block)
{
    const seam_footing before = walker->footing;
    const float from = walker->query.origin.y;
    const float feet = from - walker->half_height;
    seam_vec3 lift = {0, before.height + walker->step_height + walker->skin - feet, 0};
    seam_touch ceiling;
    advance(walker, &lift, &ceiling);
    // The core must get over the edge, or it would come down beside it.
    const float length = seam_vec3_length(motion);
    const bool is_tall = block->touch.normal.y < 0.25F;
    *block = slide_along_ground(
        walker, seam_vec3_scale(motion, is_tall ? fmaxf(2 * walker->skin / length, 1) : 1));
    return seam_walker_settle(walker, walker->query.origin.y - from + walker->skin, motion) &&
           walker->footing.height - before.height <= walker->step_height + walker->skin / 2;
}

seam_block seam_walker_walk(seam_walker *walker, seam_vec3 motion)
{
    const seam_walker start = *walker;
    const seam_block block = slide_along_ground(walker, motion);
    if (!block.is_blocked || !start.footing.exists || start.step_height <= 0 ||
        block.touch.point.y - start.footing.height > start.step_height + start.skin) {
        return block;
    }
    seam_walker stepped = start;
    seam_block later = block;
    if (!step_over(&stepped, motion, &later)) {
        return block;
    }
    const seam_vec3 gain = seam_vec3_subtract(stepped.query.origin, walker->query.origin);
    if (seam_vec3_dot(gain, motion) <= 0.01F * seam_vec3_dot(motion, motion)) {
        return block;
    }
    *walker = stepped;
    return later;
}

// ---- Touching ----

static bool find_touches(const seam_walker *walker, const seam_touch **touches, uint32_t *count)
{
    seam_engine_query query = walker->query;
    seam_error cause;
    query.length = 2 * walker->skin;
    query.kinds |= SEAM_BODIES_TRIGGER;
    return walker->physics->adapter->overlap(walker->physics->engine, &query, touches, count,
                                             &cause);
}

static bool note_touches(const seam_walker *walker, const seam_touch *touches, uint32_t count)
{
    const seam_footing *footing = &walker->footing;
    bool had_room =
        !is_on_one_way(walker) ||
        seam_contacts_note(walker->physics,
                           &(seam_touch){walker->query.ignored, seam_handle_slot(footing->body.id),
                                         footing->point, footing->normal});
    for (uint32_t i = 0; i < count; i++) {
        const seam_touch *found = &touches[i];
        if (!body_of(walker, found)->desc.is_trigger || found->distance < walker->skin) {
            had_room &= seam_contacts_note(
                walker->physics,
                &(seam_touch){walker->query.ignored, found->first, found->point, found->normal});
        }
    }
    return had_room;
}

/// The deepest of what it must get out of, or NULL. The engine takes dynamic bodies out of it.
static const seam_touch *find_deepest(const seam_walker *walker, const seam_touch *touches,
                                      uint32_t count)
{
    const seam_touch *deepest = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const seam_touch *touch = &touches[i];
        if (touch->distance < (deepest != NULL ? deepest->distance : walker->skin / 2) &&
            !body_of(walker, touch)->desc.is_trigger &&
            (!is_dynamic(walker, touch) || is_walkable(walker, touch->normal))) {
            deepest = touch;
        }
    }
    return deepest;
}

bool seam_walker_touch(seam_walker *walker)
{
    for (uint32_t i = 0; i < MOST_SLIDES; i++) {
        const seam_touch *touches = NULL;
        uint32_t count = 0;
        if (!find_touches(walker, &touches, &count) ||
            (i == 0 && !note_touches(walker, touches, count))) {
            return false;
        }
        const seam_touch *deepest = find_deepest(walker, touches, count);
        if (deepest == NULL) {
            break;
        }
        // Straight up out of a slope, so that it does not creep down one.
        const float depth = walker->skin - deepest->distance;
        const seam_vec3 normal = in_plane(walker, *deepest).normal;
        walker->query.origin = is_walkable(walker, normal)
                                   ? along(walker->query.origin, UP, depth / normal.y)
                                   : along(walker->query.origin, normal, depth);
    }
    return true;
}
