// Sweeper: circles the middle of the level. A player that it touches loses.
#include "sweeper.h"

typedef struct sweeper {
    float radius, speed, angle;
} sweeper;

// This table is all that loading, saving, the schema and the inspector need.
static const seam_field fields[] = {
    {SEAM_FIELD(sweeper, radius, "radius", SEAM_KIND_FLOAT), .help = "Of its circle"},
    {SEAM_FIELD(sweeper, speed, "speed", SEAM_KIND_FLOAT), .help = "Radians a second"},
    {SEAM_FIELD(sweeper, angle, "angle", SEAM_KIND_FLOAT), .help = "Where on the circle it is"},
};

static const sweeper defaults = {.radius = 4, .speed = 1.5F};

static const seam_type sweeper_type = {SEAM_TYPE(sweeper, "Sweeper", fields), .defaults = &defaults,
                                       .help = "Circles the middle, and catches the player"};

static void sweep(seam_system *system, const seam_loop *loop, float dt)
{
    sweeper *self = SEAM_WRITE(loop, 0, sweeper);
    seam_transform *pose = SEAM_WRITE(loop, 1, seam_transform);
    self->angle += self->speed * dt;
    pose->position.x = self->radius * seam_sin(self->angle);
    pose->position.z = self->radius * seam_cos(self->angle);

    seam_world *world = seam_system_world(system);
    seam_space_search players =
        seam_space_near(seam_world_space(world), pose->position, 0.5F, SEAM_SPACE_PLAYER);
    if (seam_space_next(&players) != NULL) {
        seam_bus *bus = seam_world_bus(world);
        seam_bus_emit(bus, seam_bus_require(bus, "round.lose"), loop->entities[0], NULL);
    }
}

static const seam_system_desc sweeper_system = {
    .name = "Sweeper",
    .query.terms = {{&sweeper_type, SEAM_WRITE}, {&seam_transform_type, SEAM_WRITE}},
    .each_entity = sweep,
};

static const seam_registration components[] = {
    {.type = &sweeper_type, .systems = {&sweeper_system}}};

// List each of the game's components here, and a running game takes them from each new build.
const seam_plugin seam_plugin_entry = {SEAM_PLUGIN_VERSION, components, SEAM_COUNT(components)};

bool sweeper_setup(seam_game *game, void *user)
{
    (void)user;
    return seam_loader_register_all(seam_game_loader(game), components, SEAM_COUNT(components));
}
