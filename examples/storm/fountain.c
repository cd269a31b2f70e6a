// Fountain: throws rings of shots from the centre of the arena. Each arm of a ring is a short
// string of beads, which leaves gaps to fly through.
#include "storm.h"

#include <math.h>

typedef struct fountain {
    const char *pool;
    int32_t arms, beads;
    float interval, speed, turn, curl, fan, point;
    float heading, seconds;
} fountain;

#define ROW(member, kind) SEAM_FIELD(fountain, member, #member, SEAM_KIND_##kind)

static const seam_field fields[] = {
    {ROW(pool, STRING), .help = "Where its shots come from"},
    {ROW(arms, INT), .minimum = 1, .maximum = 64, .help = "In each ring"},
    {ROW(beads, INT), .minimum = 1, .maximum = 64, .help = "Shots in each arm"},
    {ROW(interval, FLOAT), .minimum = 0.05, .maximum = 2, .help = "Seconds between two rings"},
    {ROW(speed, FLOAT), .help = "Units a second"},
    {ROW(turn, FLOAT), .help = "Radians from one ring to the next"},
    {ROW(curl, FLOAT), .help = "Radians a second by which a shot turns"},
    {ROW(fan, FLOAT), .help = "Radians that an arm spans"},
    {ROW(point, FLOAT), .help = "How much slower the ends of an arm are than its middle"},
    {ROW(heading, FLOAT), .help = "Live state: of the next ring"},
    {ROW(seconds, FLOAT), .help = "Live state: since the last"},
};

static const fountain defaults = {
    .arms = 8, .beads = 8, .interval = 0.5F, .speed = 6, .fan = 0.14F};

static const seam_type fountain_type = {SEAM_TYPE(fountain, "Fountain", fields),
                                        .defaults = &defaults, .help = "Throws rings of shots"};

static void throw_shot(seam_world *world, seam_pool pool, const fountain *source, float angle,
                       float speed)
{
    const float rim_of_core = 2;
    const seam_entity entity = seam_pool_acquire(world, pool, NULL);
    if (!seam_entity_has(world, entity, &storm_shot_type)) {
        return;
    }
    const seam_vec3 outwards = {seam_sin(angle), 0, seam_cos(angle)};
    seam_transform *pose = SEAM_EDIT(world, entity, seam_transform);
    storm_shot *shot = SEAM_EDIT(world, entity, storm_shot);
    pose->position = seam_vec3_scale(outwards, rim_of_core);
    *shot = (storm_shot){.velocity = seam_vec3_scale(outwards, speed), .curl = source->curl};
}

static void throw_arm(seam_world *world, const fountain *source, float angle)
{
    const seam_pool pool = seam_pool_find(world, source->pool);
    for (int32_t bead = 0; bead < source->beads; bead++) {
        const float off_middle = ((float)bead + 0.5F) / (float)source->beads - 0.5F;
        throw_shot(world, pool, source, angle + off_middle * source->fan,
                   source->speed * (1 - 2 * fabsf(off_middle) * source->point));
    }
}

static void pour(seam_system *system, const seam_loop *loop, float dt)
{
    fountain *source = SEAM_WRITE(loop, 0, fountain);
    source->seconds += dt;
    if (source->seconds < source->interval || source->pool == NULL) {
        return;
    }
    source->seconds -= source->interval;
    source->heading += source->turn;
    for (int32_t arm = 0; arm < source->arms; arm++) {
        throw_arm(seam_system_world(system), source,
                  source->heading + 2 * SEAM_PI * (float)arm / (float)source->arms);
    }
}

static const seam_system_desc fountain_system = {
    .name = "Fountain",
    .query.terms = {{&fountain_type, SEAM_WRITE}},
    .each_entity = pour,
};

const seam_registration storm_fountain_registration = {.type = &fountain_type,
                                                       .systems = {&fountain_system}};
