// Whole frames of sprites that move as entities, beside SDL's blitter and beside gl.
#include "../bench.h"
#include "../render_picture.h"

#include <seam/adapters/soft.h>
#include <seam/assets/image.h>
#include <seam/seam.h>
#ifdef SEAM_HAS_GL
#include <seam/adapters/gl.h>
#endif

#include <SDL.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    SIDE = 16,
    TEXTURES = 8,
    ROUNDS = 9,
};

static const float step_seconds = 1.0F / 60;

typedef struct sprite_case {
    uint32_t count;
    bool pixelated, turned, interleaved, sorted;
} sprite_case;

// ---- What both sides draw ----

/// A ball with a soft edge, in a colour of its own for each number.
static void paint_ball(uint8_t *pixels, uint32_t number)
{
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++, pixels += 4) {
            const float distance = hypotf((float)x - 7.5F, (float)y - 7.5F);
            pixels[0] = (uint8_t)(255 - 30 * number);
            pixels[1] = (uint8_t)(200 - 8 * y);
            pixels[2] = (uint8_t)(40 + 30 * number);
            pixels[3] = (uint8_t)(255 * seam_clamp((8 - distance) / 3, 0, 1));
        }
    }
}

/// From the window's middle, with +Y up.
typedef struct flight {
    seam_vec2 position, velocity;
} flight;

static flight make_flight(seam_random *random)
{
    flight made;
    made.position.x = seam_random_between(random, -WIDTH / 2.0F, WIDTH / 2.0F);
    made.position.y = seam_random_between(random, -HEIGHT / 2.0F, HEIGHT / 2.0F);
    made.velocity.x = seam_random_between(random, -90, 90);
    made.velocity.y = seam_random_between(random, -90, 90);
    return made;
}

static void fly(float *place, float *speed, float limit)
{
    *place += *speed * step_seconds;
    *speed = fabsf(*place) > limit ? copysignf(*speed, -*place) : *speed;
}

// ---- Seam ----

typedef struct velocity {
    seam_vec2 value;
} velocity;

static const seam_type velocity_type = {.name = "Velocity", .size = sizeof(velocity)};

static void move(seam_system *system, const seam_loop *loop, float dt)
{
    (void)system, (void)dt;
    seam_transform *poses = SEAM_WRITE(loop, 0, seam_transform);
    velocity *velocities = SEAM_WRITE(loop, 1, velocity);
    SEAM_FOR_EACH (i, loop) {
        fly(&poses[i].position.x, &velocities[i].value.x, WIDTH / 2.0F);
        fly(&poses[i].position.y, &velocities[i].value.y, HEIGHT / 2.0F);
    }
}

static bool measure_ball(void *user, const uint8_t *data, size_t size, uint32_t *width,
                         uint32_t *height)
{
    (void)user, (void)data, (void)size;
    *width = *height = SIDE;
    return true;
}

static bool decode_ball(void *user, const uint8_t *data, size_t size, const seam_image *image,
                        seam_error *error)
{
    (void)user, (void)size, (void)error;
    paint_ball(image->pixels, data[0] - '0');
    return true;
}

static seam_memory_file balls[TEXTURES + 1] = {{"a", "0", 1}, {"b", "1", 1}, {"c", "2", 1},
                                               {"d", "3", 1}, {"e", "4", 1}, {"f", "5", 1},
                                               {"g", "6", 1}, {"h", "7", 1}};

static bool spawn_sprite(seam_world *world, sprite_case work, uint32_t index, flight path)
{
    seam_sprite sprite = seam_sprite_defaults();
    sprite.source = balls[work.interleaved ? index % TEXTURES : 0].location;
    sprite.pixelated = work.pixelated;
    sprite.sort_by_y = work.sorted;
    seam_transform pose = seam_transform_defaults();
    pose.position = seam_vec3_make(path.position.x, path.position.y, 0);
    if (work.turned) {
        const float scale = 0.75F + (float)(index % 16) / 20;
        pose.rotation = seam_quat_from_euler(seam_vec3_make(0, 0, (float)index));
        pose.scale = seam_vec3_make(scale, scale, 1);
    }
    const seam_entity_desc desc = {
        SEAM_COMPONENTS(SEAM_VALUE(seam_sprite, &sprite), SEAM_VALUE(seam_transform, &pose),
                        SEAM_VALUE(velocity, &(velocity){path.velocity}))};
    return seam_entity_spawn(world, &desc).id != 0;
}

static seam_game *open_game(const seam_render_adapter *adapter, uint32_t threads, sprite_case work)
{
    static const seam_system_desc mover = {
        .name = "Move",
        .query.terms = {{&seam_transform_type, SEAM_WRITE}, {&velocity_type, SEAM_WRITE}},
        .each_run = move};
    seam_game *game =
        seam_game_create(&(seam_game_desc){adapter, .width = WIDTH, .height = HEIGHT,
                                           .threads = threads, .files = {seam_memory_source(balls)},
                                           .image_decoder = {measure_ball, decode_ball}},
                         NULL);
    bool is_open = game != NULL && seam_system_add(seam_game_world(game), &mover) != NULL;
    seam_random random = {1};
    for (uint32_t i = 0; is_open && i < work.count; i++) {
        is_open = spawn_sprite(seam_game_world(game), work, i, make_flight(&random));
    }
    if (!is_open || !seam_game_frame(game, step_seconds)) {
        seam_game_destroy(game);
        return NULL;
    }
    return game;
}

/// This thread's time for a frame, or NaN.
static double time_frame(seam_game *game)
{
    const double start = bench_thread_milliseconds();
    return game != NULL && seam_game_frame(game, step_seconds) ? bench_thread_milliseconds() - start
                                                               : NAN;
}

static bool shows_all(seam_game *game, sprite_case work)
{
    if (game == NULL) {
        return false;
    }
    seam_layers_enable_stats(seam_game_layers(game), true);
    const bool is_all = seam_game_frame(game, step_seconds) &&
                        seam_layers_stats(seam_game_layers(game))->total.entities == work.count;
    if (!is_all) {
        fputs("a frame did not draw every sprite\n", stderr);
    }
    return is_all;
}

// ---- SDL ----

typedef struct blitter {
    SDL_Surface *screen, *ball;
    flight *flights;
    uint32_t count;
} blitter;

/// In the formats that SDL has vector code for. Run-length encoding lets it skip clear texels.
static blitter open_blitter(uint32_t count, bool is_encoded)
{
    uint8_t pixels[SIDE * SIDE * 4];
    paint_ball(pixels, 0);
    SDL_Surface *painted = SDL_CreateRGBSurfaceWithFormatFrom(pixels, SIDE, SIDE, 32, SIDE * 4,
                                                              SDL_PIXELFORMAT_RGBA32);
    const blitter made = {
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888),
        SDL_ConvertSurfaceFormat(painted, SDL_PIXELFORMAT_ARGB8888, 0),
        calloc(count, sizeof(flight)), count};
    SDL_FreeSurface(painted);
    SDL_SetSurfaceBlendMode(made.ball, SDL_BLENDMODE_BLEND);
    SDL_SetSurfaceRLE(made.ball, is_encoded);
    seam_random random = {1};
    for (uint32_t i = 0; made.flights != NULL && i < count; i++) {
        made.flights[i] = make_flight(&random);
    }
    return made;
}

static double time_blits(const blitter *self)
{
    const double start = bench_thread_milliseconds();
    bool is_drawn = self->flights != NULL && SDL_FillRect(self->screen, NULL, 0) == 0;
    for (uint32_t i = 0; is_drawn && i < self->count; i++) {
        flight *path = &self->flights[i];
        fly(&path->position.x, &path->velocity.x, WIDTH / 2.0F);
        fly(&path->position.y, &path->velocity.y, HEIGHT / 2.0F);
        SDL_Rect place = {(int)path->position.x + (WIDTH - SIDE) / 2,
                          (HEIGHT - SIDE) / 2 - (int)path->position.y};
        is_drawn = SDL_BlitSurface(self->ball, NULL, self->screen, &place) == 0;
    }
    return is_drawn ? bench_thread_milliseconds() - start : NAN;
}

static void close_blitter(const blitter *self)
{
    SDL_FreeSurface(self->screen);
    SDL_FreeSurface(self->ball);
    free(self->flights);
}

// ---- The cases. Their contenders take turns, a frame each. ----

static uint32_t rounds_of(const bench_options *options)
{
    return options->quick ? 1 : ROUNDS;
}

static bool beside_sdl(const bench_options *options, const char *name, sprite_case work)
{
    seam_game *game = open_game(seam_soft_adapter(), 1, work);
    const blitter blitters[] = {open_blitter(work.count, false), open_blitter(work.count, true)};
    const uint32_t rounds = rounds_of(options);
    double times[3][ROUNDS];
    bool is_timed = true;
    for (uint32_t round = 0; round < rounds; round++) {
        times[0][round] = time_frame(game);
        times[1][round] = time_blits(&blitters[0]);
        times[2][round] = time_blits(&blitters[1]);
        is_timed &= !isnan(times[0][round] + times[1][round] + times[2][round]);
    }
    const bool passed = is_timed && shows_all(game, work);
    bench_report(options, &(bench_result){name,
                                          "ms",
                                          bench_median(times[0], rounds),
                                          {{"sdl_blit", bench_median(times[1], rounds)},
                                           {"sdl_blit_rle", bench_median(times[2], rounds)}}});
    seam_game_destroy(game);
    close_blitter(&blitters[0]);
    close_blitter(&blitters[1]);
    return passed;
}

static bool beside_plain(const bench_options *options, const char *name, sprite_case work)
{
    seam_game *games[] = {open_game(seam_soft_adapter(), 1, work),
                          open_game(seam_soft_adapter(), 1, (sprite_case){work.count})};
    const uint32_t rounds = rounds_of(options);
    double times[2][ROUNDS];
    for (uint32_t round = 0; round < rounds; round++) {
        times[0][round] = time_frame(games[0]);
        times[1][round] = time_frame(games[1]);
    }
    const bool passed = shows_all(games[0], work) && shows_all(games[1], work);
    bench_report(options, &(bench_result){name,
                                          "ms",
                                          bench_median(times[0], rounds),
                                          {{"plain", bench_median(times[1], rounds)}}});
    seam_game_destroy(games[0]);
    seam_game_destroy(games[1]);
    return passed;
}

#ifdef SEAM_HAS_GL
/// Real time, until the picture is there.
static double time_picture(seam_game *game, const bench_picture *picture)
{
    const double start = seam_seconds();
    const bool is_drawn = game != NULL && seam_game_frame(game, step_seconds) &&
                          seam_game_read_pixels(game, picture->pixels, bench_picture_size(picture));
    return is_drawn ? 1000 * (seam_seconds() - start) : NAN;
}

static bool beside_gl(const bench_options *options, const char *name, sprite_case work)
{
    seam_game *games[] = {open_game(seam_soft_adapter(), 0, work),
                          open_game(seam_gl_adapter(), 0, work)};
    const bench_picture pictures[] = {bench_picture_allocate(false), bench_picture_allocate(false)};
    const uint32_t rounds = rounds_of(options);
    double times[2][ROUNDS];
    for (uint32_t round = 0; round < rounds; round++) {
        times[0][round] = time_picture(games[0], &pictures[0]);
        times[1][round] = time_picture(games[1], &pictures[1]);
    }
    const bool passed = !isnan(times[0][0] + times[1][0]) && shows_all(games[0], work) &&
                        bench_picture_matches("gl", &pictures[1], &pictures[0]);
    bench_report(options, &(bench_result){name,
                                          "ms",
                                          bench_median(times[0], rounds),
                                          {{"gl", bench_median(times[1], rounds)}}});
    seam_game_destroy(games[0]);
    seam_game_destroy(games[1]);
    free(pictures[0].pixels);
    free(pictures[1].pixels);
    return passed;
}
#endif

bool bench_sprites(const bench_options *options)
{
    static const struct {
        const char *name;
        bool (*run)(const bench_options *options, const char *name, sprite_case work);
        sprite_case work;
    } kinds[] = {
        {"smooth", beside_sdl},
        {"pixelated", beside_sdl, {.pixelated = true}},
        {"eight_textures", beside_plain, {.interleaved = true}},
        {"sorted_by_y", beside_plain, {.sorted = true}},
#ifdef SEAM_HAS_GL
        {"turned", beside_gl, {.turned = true}},
#endif
    };
    bool passed = true;
    for (uint32_t i = 0; i < 2 * SEAM_COUNT(kinds); i++) {
        const uint32_t count = i % 2 == 0 ? 10000 : 100000;
        sprite_case work = kinds[i / 2].work;
        work.count = options->quick ? count / 1000 : count;
        char name[64];
        snprintf(name, sizeof name, "%s_%u", kinds[i / 2].name, count);
        passed &= !bench_wants(options, name) || kinds[i / 2].run(options, name, work);
    }
    return passed;
}
