// Thousands of moving primitives, from the world to the adapter's frame, on one thread and on
// three.
#include "support/support.h"

#include <seam/adapters/mock.h>
#include <seam/seam.h>

enum {
    COUNT = 10000
};

typedef struct field {
    seam_game *game;
    seam_world *world;
    seam_random random;
    seam_entity cubes[COUNT];
} field;

/// A cube is known in the frame by its x. Parents have an x of 0, so that children keep theirs.
static void plant(field *self, uint32_t index)
{
    const seam_mesh_primitive cube = seam_mesh_primitive_defaults(SEAM_PRIMITIVE_BOX);
    seam_transform pose = seam_transform_defaults();
    pose.position.x = (float)index;
    self->cubes[index] = seam_entity_spawn(
        self->world,
        &(seam_entity_desc){
            SEAM_COMPONENTS({&seam_transform_type, &pose}, {&seam_mesh_primitive_type, &cube}),
            .parent = index % 999 == 1 ? self->cubes[0] : (seam_entity){0}});
}

/// Meshes that are made in a shuffled order put neighbouring slots into the hands of different
/// threads.
static void open_field(field *self, uint32_t threads)
{
    self->game = seam_game_create(
        &(seam_game_desc){seam_mock_adapter(), .threads = threads, .width = 64, .height = 64},
        NULL);
    self->world = seam_game_world(self->game);
    self->random = (seam_random){3};
    seam_renderer *renderer = seam_world_renderer(self->world);
    seam_orbit orbit = seam_orbit_defaults();
    orbit.distance = 3 * COUNT;
    orbit.far_distance = 9 * COUNT;
    seam_camera_create_orbit(renderer, &orbit);
    static seam_mesh spares[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        spares[i] = seam_mesh_create(renderer, NULL, NULL);
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        seam_mesh_destroy(renderer, spares[i * 7919 % COUNT]);
        plant(self, i);
    }
}

static void play_frame(field *self, uint32_t frame)
{
    const uint32_t strides[] = {1, 1, 40};
    for (uint32_t i = frame % 2; i < COUNT; i += strides[frame % 3]) {
        seam_transform *pose = seam_entity_edit(self->world, self->cubes[i], &seam_transform_type);
        pose->position.y = (float)seam_random_below(&self->random, 100);
        pose->scale.z = seam_random_below(&self->random, 500) == 0 ? 2 : 1;
    }
    assert_true(seam_game_frame(self->game, 1.0 / 60));
}

static const seam_frame *frame_of(const field *self)
{
    return seam_mock_inspect(seam_world_renderer(self->world)).frame;
}

static void assert_drawn_in_place(const field *self)
{
    const seam_frame *frame = frame_of(self);
    assert_int_equal(frame->instance_count, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        const seam_mat4 *matrix = &frame->matrices[i];
        const seam_transform pose =
            seam_entity_world_pose(self->world, self->cubes[(uint32_t)matrix->m[12]]);
        assert_true(matrix->m[13] == pose.position.y && matrix->m[10] == pose.scale.z);
    }
}

static void the_frame_is_the_same_on_any_number_of_threads(void **state)
{
    static field alone;
    static field shared;
    open_field(&alone, 1);
    open_field(&shared, 3);
    for (uint32_t frame = 0; frame < 12; frame++) {
        play_frame(&alone, frame);
        play_frame(&shared, frame);
        assert_drawn_in_place(&shared);
        assert_memory_equal(frame_of(&alone)->matrices, frame_of(&shared)->matrices,
                            COUNT * sizeof(seam_mat4));
    }
    seam_game_destroy(alone.game);
    seam_game_destroy(shared.game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_is_the_same_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
