// Rays, shape casts and overlaps.
#include "yard.h"

/// How exact a cast must be.
#define EXACT 0.001F

static const seam_body NOBODY = {0};
static const seam_vec3 UP = {0, 1, 0};
static const seam_vec3 DOWN = {0, -1, 0};

/// Each is 0.5 wide. They reach 0.25, 0.375, 0.5 and 0.3 up and down.
static const seam_collider PROBES[] = {
    {SEAM_COLLIDER_SPHERE, .radius = 0.25F},
    {SEAM_COLLIDER_BOX, .size = {0.5F, 0.75F, 0.5F}},
    {SEAM_COLLIDER_CAPSULE, .radius = 0.25F, .height = 1},
    {SEAM_COLLIDER_CYLINDER, .radius = 0.25F, .height = 0.6F},
};
static const float PROBE_REACHES[] = {0.25F, 0.375F, 0.5F, 0.3F};

static seam_vec3 along(seam_vec3 from, seam_vec3 way, float distance)
{
    return seam_vec3_add(from, seam_vec3_scale(way, distance));
}

static float apart(seam_vec3 a, seam_vec3 b)
{
    return seam_vec3_length(seam_vec3_subtract(a, b));
}

static seam_body_desc still(seam_collider collider, seam_vec3 position, seam_quat rotation)
{
    seam_body_desc desc = seam_yard_body(collider.kind, position);
    desc.collider = collider;
    desc.motion = SEAM_MOTION_STATIC;
    desc.state.rotation = rotation;
    return desc;
}

static seam_body add_box(yard *test, seam_vec3 size, seam_vec3 position)
{
    return seam_yard_add(
        test, still((seam_collider){SEAM_COLLIDER_BOX, size}, position, seam_quat_identity()));
}

/// With no collider's size it is a ray. A miss has no body.
static seam_body_hit cast_past(const yard *test, const seam_shape_query *query, seam_body ignored)
{
    const seam_physics_ray ray = {query->origin, query->direction, query->length, query->mask,
                                  query->kinds};
    seam_body_hit hit = {.distance = NAN};
    if (query->collider.radius == 0 && query->collider.size.x == 0) {
        seam_physics_cast_ray(test->physics, &ray, ignored, &hit);
    } else {
        seam_physics_cast_shape(test->physics, query, ignored, &hit);
    }
    return hit;
}

static seam_body_hit cast(const yard *test, seam_shape_query query)
{
    return cast_past(test, &query, NOBODY);
}

static seam_body_hit cast_ray(const yard *test, seam_vec3 origin, seam_vec3 direction)
{
    return cast(test, (seam_shape_query){.origin = origin, .direction = direction, .length = 50});
}

/// The overlap with that body, or none.
static seam_body_hit overlap_with(const yard *test, const seam_shape_query *query, seam_body body)
{
    uint32_t count = 0;
    const seam_body_hit *hits = seam_physics_overlap(test->physics, query, NOBODY, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (hits[i].body.id == body.id) {
            return hits[i];
        }
    }
    return (seam_body_hit){.distance = NAN};
}

static void expect_hit(yard *test, seam_body_hit hit, seam_body body, float distance,
                       seam_vec3 normal)
{
    EXPECT(test, hit.body.id == body.id);
    EXPECT_NEAR(test, hit.distance, distance, EXACT);
    EXPECT_NEAR(test, apart(hit.normal, normal), 0, 0.02F);
}

// ---- Every shape against every collider ----

/// Each has its highest point, or the middle of its top, at (0, 1, 0).
static seam_collider target_of(seam_collider_kind kind)
{
    static const seam_vec3 corners[] = {{-2, 1, -1}, {-1, 1, 2}, {2, 1, 1}, {1, 1, -2}, {0, -1, 0}};
    static const uint32_t triangles[] = {0, 1, 2, 0, 3, 2};
    static const seam_collider_part parts[] = {
        {{SEAM_COLLIDER_SPHERE, .radius = 0.5F}, {0, -1, 0}, {0, 0, 0, 1}},
        {{SEAM_COLLIDER_BOX, .size = {1, 2, 2}}, {0, 0.5F, 0}, {0, 0, 0.70710678F, 0.70710678F}},
    };
    return (seam_collider){kind,
                           {3, 2, 4},
                           kind == SEAM_COLLIDER_CAPSULE ? 0.6F : 1,
                           2,
                           corners,
                           SEAM_COUNT(corners),
                           triangles,
                           kind == SEAM_COLLIDER_MESH ? SEAM_COUNT(triangles) : 0,
                           parts,
                           SEAM_COUNT(parts)};
}

/// From 3 above the top, in the body's own space. Each probe also lies on its side.
static void probe_top(yard *test, seam_body body, seam_vec3 top, seam_quat turn)
{
    const seam_vec3 up = seam_quat_rotate(turn, UP);
    const seam_vec3 down = seam_vec3_scale(up, -2);
    const seam_quat lying = seam_quat_multiply(turn, seam_quat_from_axis(AT(1, 0, 0), SEAM_PI / 2));
    const seam_body_hit hit = cast_ray(test, along(top, up, 3), down);
    expect_hit(test, hit, body, 3, up);
    EXPECT_NEAR(test, apart(hit.point, top), 0, EXACT);
    for (uint32_t i = 0; i < 2 * SEAM_COUNT(PROBES); i++) {
        const float reach = i % 2 == 0 ? PROBE_REACHES[i / 2] : 0.25F;
        seam_shape_query query = {PROBES[i / 2], along(top, up, 3), i % 2 == 0 ? turn : lying, down,
                                  5};
        expect_hit(test, cast(test, query), body, 3 - reach, up);
        const seam_vec3 off = seam_vec3_subtract(cast(test, query).point, top);
        EXPECT_NEAR(test, seam_vec3_dot(off, up), 0, 2 * EXACT);
        EXPECT(test, seam_vec3_length(off) < 0.5F);
        query.length = 2.99F - reach;
        EXPECT(test, cast(test, query).body.id == 0);

        query.origin = along(top, up, reach + 0.005F);
        EXPECT(test, overlap_with(test, &query, body).body.id == 0);
        query.origin = along(top, up, reach - 0.05F);
        const seam_body_hit inside = overlap_with(test, &query, body);
        EXPECT_NEAR(test, inside.distance, -0.05F, 0.005F);
        EXPECT_NEAR(test, apart(inside.normal, up), 0, 0.1F);
    }
}

/// Each is asked before any step, and again right after it has been moved and turned.
static void every_collider(yard *test)
{
    const seam_quat turns[] = {seam_quat_identity(), seam_quat_from_euler(AT(0.5F, 2, -0.7F))};
    for (seam_collider_kind kind = 0; kind <= SEAM_COLLIDER_COMPOUND; kind++) {
        seam_body_desc desc = still(target_of(kind), AT(7.0F * kind, 10, 0), turns[0]);
        const seam_body body = seam_yard_add(test, desc);
        probe_top(test, body, along(desc.state.position, UP, 1), turns[0]);
        desc.state.position.z = 20;
        desc.state.rotation = turns[1];
        seam_body_set_state(test->physics, body, &desc.state);
        probe_top(test, body, along(desc.state.position, seam_quat_rotate(turns[1], UP), 1),
                  turns[1]);
        EXPECT(test, cast_ray(test, AT(7.0F * kind, 20, 0), DOWN).body.id == test->floor.id);
    }
}

static void both_sides_of_a_mesh(yard *test)
{
    const seam_body sheet = seam_yard_add(
        test, still(target_of(SEAM_COLLIDER_MESH), AT(0, 9, 0), seam_quat_identity()));
    // Its two triangles wind opposite ways.
    for (uint32_t i = 0; i < 4; i++) {
        const seam_vec3 normal = i % 2 == 0 ? UP : DOWN;
        const seam_vec3 origin = along(AT(0, 10, i < 2 ? 0.8F : -0.8F), normal, 2);
        const seam_vec3 way = seam_vec3_scale(normal, -1);
        expect_hit(test, cast_ray(test, origin, way), sheet, 2, normal);
        expect_hit(test, cast(test, (seam_shape_query){PROBES[0], origin, {0}, way, 5}), sheet,
                   1.75F, normal);
    }
}

// ---- What is found ----

static void filters(yard *test)
{
    // From the top down, each in a group of its own. The last is the trigger.
    seam_body bodies[5];
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_SPHERE, AT(0, 20 - 2.0F * i, 0));
        desc.motion = (seam_motion)(i % 4);
        desc.is_trigger = i == 4;
        desc.group = 2U << (7 * i);
        desc.mask = 0;
        desc.user = 10 + i;
        bodies[i] = seam_yard_add(test, desc);
    }
    for (uint32_t is_shape = 0; is_shape < 2; is_shape++) {
        seam_shape_query query = {{.radius = 0.25F * is_shape}, {0, 25, 0}, {0}, DOWN, 30};
        EXPECT(test, cast_past(test, &query, bodies[0]).user == 11);
        for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
            query.mask = 1 | 2U << (7 * i);
            query.kinds = 0;
            EXPECT(test, cast(test, query).body.id == (i < 4 ? bodies[i] : test->floor).id);
            query.mask = 0;
            query.kinds = 1U << i;
            EXPECT(test, cast(test, query).user == 10 + i);
        }
    }
    seam_shape_query column = {{SEAM_COLLIDER_BOX, {1, 20, 1}}, {0, 15, 0}};
    uint32_t count = 0;
    const seam_body_hit *hits = seam_physics_overlap(test->physics, &column, bodies[1], &count);
    EXPECT(test, count == 3 && hits[0].user == 10 && hits[1].user == 12 && hits[2].user == 13);
    column.kinds = SEAM_BODIES_TRIGGER | SEAM_BODIES_STATIC;
    column.mask = 2U << 28 | 2U;
    hits = seam_physics_overlap(test->physics, &column, NOBODY, &count);
    EXPECT(test, count == 1 && hits[0].user == 14);
}

/// However many of its parts or triangles the shape is in.
static void each_body_once(yard *test)
{
    const seam_quat level = seam_quat_identity();
    const seam_body sheet =
        seam_yard_add(test, still(target_of(SEAM_COLLIDER_MESH), AT(0, 9, 0), level));
    const seam_body compound =
        seam_yard_add(test, still(target_of(SEAM_COLLIDER_COMPOUND), AT(0, 10, 0), level));
    const seam_shape_query ball = {{.radius = 0.75F}, {0.1F, 9.9F, 0.3F}};
    uint32_t count = 0;
    seam_physics_overlap(test->physics, &ball, NOBODY, &count);
    EXPECT(test, count == 2);
    expect_hit(test, overlap_with(test, &ball, sheet), sheet, -0.65F, DOWN);
    expect_hit(test, overlap_with(test, &ball, compound), compound, -0.65F, DOWN);
}

static void following_bodies(yard *test)
{
    seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_BOX, AT(0, 40, 0));
    const seam_body falling = seam_yard_add(test, desc);
    desc.motion = SEAM_MOTION_KINEMATIC;
    desc.state = (seam_body_state){{5, 5, 0}, .velocity = {30, 0, 0}};
    const seam_body flying = seam_yard_add(test, desc);
    for (uint32_t step = 0; step < 40; step++) {
        seam_yard_run(test, step < 30 ? 1.0F / 60 : 0.5F);
        const seam_body bodies[] = {falling, flying};
        for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
            const seam_body_state state = seam_yard_state(test, bodies[i]);
            const seam_vec3 up = seam_quat_rotate(state.rotation, UP);
            expect_hit(test,
                       cast_ray(test, along(state.position, up, 0.6F), seam_vec3_scale(up, -1)),
                       bodies[i], 0.1F, up);
        }
    }
    const seam_vec3 above = along(seam_yard_state(test, falling).position, UP, 2);
    seam_body_destroy(test->physics, falling);
    EXPECT(test, cast_ray(test, above, DOWN).body.id == test->floor.id);
}

// ---- Edges of the rules ----

static void starting_inside(yard *test)
{
    for (seam_collider_kind kind = 0; kind <= SEAM_COLLIDER_COMPOUND; kind++) {
        const seam_vec3 top = {7.0F * kind, 11, 0};
        const seam_body body =
            seam_yard_add(test, still(target_of(kind), along(top, UP, -1), seam_quat_identity()));
        const seam_body wall = add_box(test, AT(1, 4, 1), along(top, AT(1, 0, 0), 4));
        const seam_body roof = add_box(test, AT(1, 1, 1), along(top, UP, 3));
        expect_hit(test, cast_ray(test, along(top, UP, -0.2F), AT(1, 0, 0)), wall, 3.5F,
                   AT(-1, 0, 0));
        for (uint32_t i = 0; i < SEAM_COUNT(PROBES); i++) {
            seam_shape_query query = {
                PROBES[i], along(top, UP, PROBE_REACHES[i] - 0.05F), {0}, AT(1, -1, 0), 9};
            const seam_body_hit deeper = cast(test, query);
            EXPECT(test, deeper.body.id == body.id && deeper.distance == 0);
            EXPECT_NEAR(test, deeper.normal.y, 1, 0.01F);
            query.direction = UP;
            expect_hit(test, cast(test, query), roof, 2.55F - 2 * PROBE_REACHES[i], DOWN);
        }
    }
}

/// Level squares of two triangles, from -4 to 4.
static seam_collider grid_of(seam_vec3 positions[81], uint32_t indices[384])
{
    for (uint32_t i = 0; i < 81; i++) {
        const uint32_t row = i / 9;
        positions[i] = AT(i % 9 - 4.0F, 0, row - 4.0F);
    }
    for (uint32_t i = 0; i < 384; i++) {
        const uint32_t corners[] = {0, 9, 1, 1, 9, 10};
        indices[i] = i / 48 * 9 + i / 6 % 8 + corners[i % 6];
    }
    return (seam_collider){SEAM_COLLIDER_MESH, .positions = positions, .vertex_count = 81,
                           .indices = indices, .index_count = 384};
}

/// From 0.02 above many places of a surface: along it is free, and any way down is exact.
static void skim(yard *test, seam_body body, seam_vec3 middle, seam_quat turn, float range)
{
    const seam_vec3 up = seam_quat_rotate(turn, UP);
    seam_random random = {1};
    for (uint32_t i = 0; i < 80; i++) {
        const float x = seam_random_between(&random, -range, range);
        const float z = seam_random_between(&random, -range, range);
        const float angle = seam_random_between(&random, -SEAM_PI, SEAM_PI);
        const seam_vec3 way = seam_quat_rotate(turn, AT(seam_cos(angle), 0, seam_sin(angle)));
        const seam_vec3 above = {x, PROBE_REACHES[i % 4] + 0.02F, z};
        seam_shape_query query = {
            PROBES[i % 4], seam_vec3_add(middle, seam_quat_rotate(turn, above)), turn, way, 3};
        EXPECT(test, cast(test, query).body.id == 0);
        query.direction = seam_vec3_scale(up, -1);
        expect_hit(test, cast(test, query), body, 0.02F, up);
        query.direction = along(seam_vec3_scale(way, 0.96F), up, -0.28F);
        expect_hit(test, cast(test, query), body, 0.02F / 0.28F, up);
    }
}

static void skimming(yard *test)
{
    const seam_quat turn = seam_quat_from_euler(AT(0.3F, 0.7F, -0.2F));
    const seam_vec3 middle = {0, 40, 0};
    const seam_collider slab = {SEAM_COLLIDER_BOX, {80, 1, 80}};
    const seam_body box =
        seam_yard_add(test, still(slab, along(middle, seam_quat_rotate(turn, UP), -0.5F), turn));
    skim(test, box, middle, turn, 38);
    seam_body_destroy(test->physics, box);

    seam_vec3 positions[81];
    uint32_t indices[384];
    const seam_collider grid = grid_of(positions, indices);
    const seam_body fine = seam_yard_add(test, still(grid, middle, turn));
    skim(test, fine, middle, turn, 3);
    seam_body_destroy(test->physics, fine);
    for (uint32_t i = 0; i < SEAM_COUNT(positions); i++) {
        positions[i] = seam_vec3_scale(positions[i], 10);
    }
    skim(test, seam_yard_add(test, still(grid, middle, turn)), middle, turn, 38);
}

/// A round foot meets an edge or a corner with the normal from there to its centre.
static void edges(yard *test)
{
    const seam_body step = add_box(test, AT(40, 2, 40), AT(-20, 1, -20));
    for (uint32_t i = 0; i < 4; i++) {
        const bool is_capsule = i & 1;
        const seam_vec3 normal = i & 2 ? AT(0.48F, 0.8F, 0.36F) : AT(0.6F, 0.8F, 0);
        const seam_vec3 point = {0, 2, i & 2 ? 0 : -7};
        const seam_vec3 resting = along(along(point, normal, 0.25F), UP, is_capsule ? 0.25F : 0);
        const seam_vec3 ways[] = {DOWN, {-1, 0, 0}};
        for (uint32_t way = 0; way < SEAM_COUNT(ways); way++) {
            const seam_body_hit hit = cast(test, (seam_shape_query){PROBES[is_capsule ? 2 : 0],
                                                                    along(resting, ways[way], -1),
                                                                    {0},
                                                                    ways[way],
                                                                    1.5F});
            expect_hit(test, hit, step, 1, normal);
            EXPECT_NEAR(test, apart(hit.point, point), 0, 0.005F);
        }
    }
    for (uint32_t i = 0; i < SEAM_COUNT(PROBES); i++) {
        const seam_shape_query beside = {PROBES[i], {0.255F, 5, -7}, {0}, DOWN, 9};
        expect_hit(test, cast(test, beside), test->floor, 5 - PROBE_REACHES[i], UP);
    }
}

static void mistakes(yard *test)
{
    const seam_error *error = seam_physics_error(test->physics);
    const struct {
        seam_shape_query query;
        const char *what;
    } wrong[] = {
        {{.direction = {0, 0, 0}, .length = 1}, "a ray with no direction"},
        {{PROBES[0], .direction = DOWN, .length = -1}, "a cast with no length"},
        {{PROBES[1], {NAN, 0, 0}, .direction = DOWN, .length = 1}, "an origin of NaN"},
        {{target_of(SEAM_COLLIDER_HULL), .direction = DOWN, .length = 1}, "casting a hull"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(wrong); i++) {
        seam_verdict_expect_refusal(&test->judge, cast(test, wrong[i].query).body.id != 0, error,
                                    SEAM_ERROR_ARGUMENT, wrong[i].what);
    }
    const seam_shape_query endless = {PROBES[2], {0, 5, 0}, {0}, {0, -1e-20F, 0}, 1e30F};
    EXPECT(test, cast(test, endless).body.id == test->floor.id);
}

// ---- A model: a ball among spheres and boxes ----

enum {
    CROWD = 40
};

static seam_vec3 random_point(seam_random *random, float low, float high)
{
    const float x = seam_random_between(random, low, high);
    const float y = seam_random_between(random, low, high);
    return AT(x, y, seam_random_between(random, low, high));
}

static seam_body_desc random_body(seam_random *random)
{
    seam_collider collider = {(seam_collider_kind)seam_random_below(random, 2)};
    collider.size = random_point(random, 0.3F, 3);
    collider.radius = collider.size.x / 2;
    const seam_vec3 position = random_point(random, 10, 20);
    return still(collider, position, seam_quat_from_euler(random_point(random, -3, 3)));
}

/// From a point to the surface of a sphere or a box. It is negative inside.
static float gap_to(const seam_body_desc *desc, seam_vec3 point)
{
    const seam_vec3 own = seam_quat_rotate(seam_quat_inverse(desc->state.rotation),
                                           seam_vec3_subtract(point, desc->state.position));
    if (desc->collider.kind == SEAM_COLLIDER_SPHERE) {
        return seam_vec3_length(own) - desc->collider.radius;
    }
    const seam_vec3 out =
        along(AT(fabsf(own.x), fabsf(own.y), fabsf(own.z)), desc->collider.size, -0.5F);
    return seam_vec3_length(AT(fmaxf(out.x, 0), fmaxf(out.y, 0), fmaxf(out.z, 0))) +
           fminf(fmaxf(out.x, fmaxf(out.y, out.z)), 0);
}

static float least_gap(const seam_body_desc *descs, seam_vec3 point)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < CROWD; i++) {
        least = fminf(least, gap_to(&descs[i], point));
    }
    return least;
}

/// The way up to the hit is free, and at the hit the ball touches that body at that point.
static bool check_cast(yard *test, const seam_body_desc *descs, const seam_shape_query *query)
{
    const float radius = query->collider.radius;
    const seam_body_hit hit = cast(test, *query);
    const float end = hit.body.id != 0 ? hit.distance : query->length;
    float gone = 0;
    while (gone < end) {
        const float gap = least_gap(descs, along(query->origin, query->direction, gone)) - radius;
        EXPECT(test, gap > -2 * EXACT);
        gone += fmaxf(gap, 0.01F);
    }
    if (hit.body.id != 0) {
        const seam_vec3 centre = along(query->origin, query->direction, end);
        EXPECT_NEAR(test, gap_to(&descs[hit.user], centre), radius, EXACT);
        EXPECT_NEAR(test, gap_to(&descs[hit.user], hit.point), 0, 2 * EXACT);
        EXPECT_NEAR(test, apart(along(hit.point, hit.normal, radius), centre), 0, 0.01F);
    }
    return hit.body.id != 0;
}

static uint32_t check_overlap(yard *test, const seam_body_desc *descs, const seam_body *bodies,
                              const seam_shape_query *query)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < CROWD; i++) {
        const float gap = gap_to(&descs[i], query->origin) - query->collider.radius;
        const seam_body_hit hit = overlap_with(test, query, bodies[i]);
        EXPECT(test, fabsf(gap) < EXACT || (hit.body.id != 0) == (gap < 0));
        if (hit.body.id != 0) {
            EXPECT_NEAR(test, hit.distance, gap, 0.005F);
            found++;
        }
    }
    return found;
}

/// Between the questions, bodies are replaced and moved, and the world steps.
static void against_a_model(yard *test)
{
    seam_random random = {16};
    seam_body_desc descs[CROWD];
    seam_body bodies[CROWD] = {0};
    uint32_t hits = 0;
    uint32_t overlaps = 0;
    for (uint32_t round = 0; round < 300; round++) {
        const uint32_t i = round % CROWD;
        const seam_body_desc next = random_body(&random);
        if (round < CROWD || round % 3 == 0) {
            descs[i] = next;
            descs[i].user = i;
            seam_body_destroy(test->physics, bodies[i]);
            bodies[i] = seam_yard_add(test, descs[i]);
        } else {
            descs[i].state = next.state;
            seam_body_set_state(test->physics, bodies[i], &next.state);
        }
        seam_yard_run(test, round % 7 == 0 ? 1.0F / 60 : 0);
        seam_shape_query query = {{.radius = seam_random_between(&random, 0.1F, 1)}, .length = 8};
        query.origin = random_point(&random, 10, 20);
        query.direction = seam_vec3_normalize(random_point(&random, -1, 1), UP);
        if (round >= CROWD) {
            overlaps += check_overlap(test, descs, bodies, &query);
            query.collider.radius *= round % 4 != 0;
            hits += least_gap(descs, query.origin) > query.collider.radius + EXACT &&
                    check_cast(test, descs, &query);
        }
    }
    EXPECT(test, hits > 50 && overlaps > 50);
}

const yard_case seam_query_cases[] = {
    {"physics.queries.colliders", every_collider},
    {"physics.queries.mesh_sides", both_sides_of_a_mesh},
    {"physics.queries.filters", filters},
    {"physics.queries.once", each_body_once},
    {"physics.queries.following", following_bodies},
    {"physics.queries.inside", starting_inside},
    {"physics.queries.skimming", skimming},
    {"physics.queries.edges", edges},
    {"physics.queries.mistakes", mistakes},
    {"physics.queries.model", against_a_model},
    {NULL},
};
