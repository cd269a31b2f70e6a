// A whole game in 2D. scene.json holds the court and the HUD; this lays the bricks and plays.
#include <seam/platform.h>
#include <seam/seam.h>

#include <math.h>
#include <stdio.h>

enum {
    COLUMNS = 10,
    ROWS = 5,
    BALLS = 3,
};

static const seam_vec2 court = {10, 8}; ///< Half of its width and height.
static const float paddle_speed = 18;
static const float ball_speed = 13;

typedef struct match {
    seam_vec2 velocity; ///< Zero while the ball rests on the paddle.
    int balls_left, bricks_left;
} match;

static seam_vec3 *position_of(seam_world *world, seam_entity entity)
{
    seam_transform *pose = SEAM_EDIT(world, entity, seam_transform);
    return &pose->position;
}

static seam_vec2 half_size_of(const seam_world *world, seam_entity entity)
{
    const seam_sprite *sprite = SEAM_GET(world, entity, seam_sprite);
    return (seam_vec2){sprite->size.x / 2, sprite->size.y / 2};
}

static void lay_bricks(seam_world *world, match *game)
{
    static const seam_rgba colors[ROWS] = {{1, 0.42F, 0.42F, 1},
                                           {1, 0.66F, 0.3F, 1},
                                           {1, 0.87F, 0.35F, 1},
                                           {0.41F, 0.86F, 0.49F, 1},
                                           {0.3F, 0.67F, 0.97F, 1}};
    seam_loop *old = seam_world_loop(world, &(seam_query_desc){.tags = {"brick"}});
    while (seam_loop_next_entity(old)) {
        seam_entity_destroy(world, old->entities[0]);
    }
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const int row = i / COLUMNS;
        seam_sprite brick = seam_sprite_defaults();
        brick.size = (seam_vec2){1.75F, 0.7F};
        brick.corner_radius = 0.16F;
        brick.color = colors[row];
        seam_transform pose = seam_transform_defaults();
        pose.position =
            seam_vec3_make(1.9F * (float)(i % COLUMNS) - 8.55F, 6 - 0.85F * (float)row, 1);
        seam_entity_spawn(world,
                          &(seam_entity_desc){SEAM_COMPONENTS(SEAM_VALUE(seam_sprite, &brick),
                                                              SEAM_VALUE(seam_transform, &pose)),
                                              SEAM_TAGS("brick")});
    }
    *game = (match){.balls_left = BALLS, .bricks_left = ROWS * COLUMNS};
}

/// How deep the ball is in something along each axis. It touches where both are positive.
static seam_vec2 overlap(seam_world *world, seam_entity ball, seam_entity other)
{
    const seam_vec3 offset = seam_vec3_subtract(seam_entity_world_pose(world, ball).position,
                                                seam_entity_world_pose(world, other).position);
    const seam_vec2 a = half_size_of(world, ball);
    const seam_vec2 b = half_size_of(world, other);
    return (seam_vec2){a.x + b.x - fabsf(offset.x), a.y + b.y - fabsf(offset.y)};
}

static void break_brick(seam_world *world, match *game, seam_entity ball)
{
    seam_loop *bricks = seam_world_loop(world, &(seam_query_desc){.tags = {"brick"}});
    while (seam_loop_next_entity(bricks)) {
        const seam_vec2 depth = overlap(world, ball, bricks->entities[0]);
        if (depth.x > 0 && depth.y > 0) {
            float *bounced = depth.x < depth.y ? &game->velocity.x : &game->velocity.y;
            *bounced = -*bounced;
            game->bricks_left--;
            seam_entity_destroy(world, bricks->entities[0]);
            seam_loop_stop(bricks);
        }
    }
}

static void send_up(match *game, float angle)
{
    game->velocity = (seam_vec2){ball_speed * seam_sin(angle), ball_speed * seam_cos(angle)};
}

static void fly(seam_world *world, match *game, seam_entity ball, seam_entity paddle, float dt)
{
    seam_vec3 *at = position_of(world, ball);
    const float radius = half_size_of(world, ball).x;
    at->x += game->velocity.x * dt;
    at->y += game->velocity.y * dt;
    if (fabsf(at->x) > court.x - radius) {
        game->velocity.x = copysignf(game->velocity.x, -at->x);
    }
    if (at->y > court.y - radius) {
        game->velocity.y = -fabsf(game->velocity.y);
    }
    const seam_vec2 depth = overlap(world, ball, paddle);
    if (depth.x > 0 && depth.y > 0 && game->velocity.y < 0) {
        send_up(game,
                (at->x - position_of(world, paddle)->x) / (half_size_of(world, paddle).x + radius));
    }
    break_brick(world, game, ball);
    if (at->y < -court.y || game->bricks_left == 0) {
        game->balls_left -= game->bricks_left > 0;
        game->velocity = (seam_vec2){0};
    }
}

static void rest(seam_world *world, match *game, seam_entity ball, seam_entity paddle)
{
    const seam_vec3 seat = seam_vec3_add(*position_of(world, paddle), seam_vec3_make(0, 0.55F, 0));
    if (fabsf(position_of(world, ball)->y - seat.y) > 0.01F) {
        seam_entity_teleport(world, ball);
    }
    *position_of(world, ball) = seat;
    if (!seam_input_key(seam_world_input(world), SEAM_KEY(Space)).pressed) {
        return;
    }
    if (game->balls_left == 0 || game->bricks_left == 0) {
        lay_bricks(world, game);
    } else {
        send_up(game, seam_random_between(seam_world_random(world), -0.5F, 0.5F));
    }
}

static const char *message_for(const match *game)
{
    if (game->bricks_left == 0) {
        return "You win!\nSpace plays again";
    }
    if (game->balls_left == 0) {
        return "Game over\nSpace plays again";
    }
    return game->velocity.y == 0 ? "Space serves" : "";
}

static void show_score(seam_world *world, const match *game)
{
    char text[64];
    (void)snprintf(text, sizeof text, "Score %d", 10 * (ROWS * COLUMNS - game->bricks_left));
    seam_entity_set_text(world, seam_entity_find(world, "Score"), text);
    (void)snprintf(text, sizeof text, "Balls %d", game->balls_left);
    seam_entity_set_text(world, seam_entity_find(world, "Balls"), text);
    seam_entity_set_text(world, seam_entity_find(world, "Message"), message_for(game));
}

static void play(seam_system *system, float dt)
{
    seam_world *world = seam_system_world(system);
    match *game = seam_system_state(system);
    const seam_input *input = seam_world_input(world);
    const seam_entity paddle = seam_entity_find(world, "Paddle");
    const seam_entity ball = seam_entity_find(world, "Ball");
    const bool right = seam_input_key_is_down(input, SEAM_KEY(KeyD)) ||
                       seam_input_key_is_down(input, SEAM_KEY(ArrowRight));
    const bool left = seam_input_key_is_down(input, SEAM_KEY(KeyA)) ||
                      seam_input_key_is_down(input, SEAM_KEY(ArrowLeft));
    const float reach = court.x - half_size_of(world, paddle).x;
    float *x = &position_of(world, paddle)->x;
    *x = seam_clamp(*x + (float)(right - left) * paddle_speed * dt, -reach, reach);
    if (game->velocity.y == 0) {
        rest(world, game, ball, paddle);
    } else {
        fly(world, game, ball, paddle, dt);
    }
    show_score(world, game);
}

static bool setup(seam_game *game, void *user)
{
    (void)user;
    seam_world *world = seam_game_world(game);
    seam_system *system = seam_system_add(
        world, &(seam_system_desc){.name = "Bricks", .state_size = sizeof(match), .update = play});
    if (system != NULL) {
        lay_bricks(world, seam_system_state(system));
    }
    return system != NULL;
}

int main(int argc, char **argv)
{
    seam_game_desc game = seam_platform_game();
    game.setup = setup;
    game.scene = SCENE;
    return seam_game_main(&game, argc, argv);
}
