// A crowd whose nodes are placed by several threads, against the same crowd placed one by one.
#include "support/support.h"

#include <seam/jobs.h>
#include <seam/sync.h>

#include <sched.h>
#include <stdlib.h>

enum {
    COUNT = 12000,
    FRAMES = 60,
};

typedef struct figure {
    seam_transform pose;
    bool is_hidden;
    uint32_t placings;
} figure;

typedef struct crowd {
    test_probe probe;
    seam_jobs *jobs;
    seam_world *world;
    seam_sync *sync;
    seam_random random;
    seam_entity entities[COUNT];
    figure figures[COUNT];
    atomic_uint tried, tried_elsewhere;
    atomic_uint strays; ///< Calls on other threads of callbacks that are not safe there.
    bool awaits_workers;
    seam_entity teleported_by_apply;
} crowd;

static const seam_type index_type = {"Index", sizeof(uint32_t)};

static void note_thread(crowd *self)
{
    self->strays += seam_jobs_current_worker(self->jobs) != 0;
}

static seam_node create(void *user, const seam_sync_view *view)
{
    note_thread(user);
    return (seam_node){1 + *(const uint32_t *)view->renderable};
}

static void detach(void *user, seam_node node)
{
    note_thread(user);
}

static void set_hidden(void *user, seam_node node, bool hidden)
{
    note_thread(user);
    ((crowd *)user)->figures[node.id - 1].is_hidden = hidden;
}

static void set_pose(crowd *self, seam_node node, const seam_transform *pose)
{
    self->figures[node.id - 1].pose = *pose;
    self->figures[node.id - 1].placings++;
}

static void place(void *user, seam_node node, const void *transform)
{
    note_thread(user);
    set_pose(user, node, transform);
}

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    crowd *self = user;
    place(user, node, view->transform);
    seam_entity_teleport(self->world, self->teleported_by_apply);
}

static void blend(void *user, void *result, const void *from, const void *to, float alpha)
{
    note_thread(user);
    *(seam_transform *)result = *(const seam_transform *)(alpha < 0.5F ? from : to);
}

/// Refuses some nodes, as a renderer refuses those that have children.
static uint32_t try_place_many(void *user, const seam_node *nodes, const void *transforms,
                               uint32_t count)
{
    crowd *self = user;
    self->tried_elsewhere += seam_jobs_current_worker(self->jobs) != 0;
    while (self->awaits_workers && self->tried_elsewhere == 0) {
        sched_yield();
    }
    uint32_t done = 0;
    for (; done < count && nodes[done].id % 701 != 0; done++) {
        set_pose(self, nodes[done], (const seam_transform *)transforms + done);
    }
    self->tried += done;
    return done;
}

static void move_range(crowd *self, uint32_t first, uint32_t end, uint32_t stride)
{
    for (uint32_t i = first; i < end; i += stride) {
        seam_transform *pose =
            seam_entity_edit(self->world, self->entities[i], &seam_transform_type);
        pose->position.x += (float)(i % 5); // Some are written, and stay as they were.
    }
}

static void stir(crowd *self)
{
    seam_random *random = &self->random;
    const uint32_t strides[] = {1, 1, 1, 3, 97, COUNT};
    const uint32_t first = seam_random_below(random, COUNT / 8);
    const uint32_t end = COUNT - seam_random_below(random, COUNT / 8);
    move_range(self, first, end, strides[seam_random_below(random, SEAM_COUNT(strides))]);
    for (uint32_t turn = 0; turn < 12; turn++) {
        const seam_entity entity = self->entities[seam_random_below(random, COUNT / 100) * 100];
        if (turn % 3 == 0) {
            seam_entity_teleport(self->world, entity);
        } else if (turn % 3 == 1) {
            seam_sync_redraw(self->sync, entity);
        } else {
            seam_entity_set_active(self->world, entity, seam_random_below(random, 2) == 0);
        }
    }
}

static void stir_in_step(seam_system *system, float dt)
{
    stir(seam_system_user(system));
}

static crowd *open_crowd(uint32_t threads, seam_sync_desc desc)
{
    crowd *self = calloc(1, sizeof *self);
    assert_non_null(self);
    self->random = (seam_random){7};
    self->jobs = seam_jobs_create(&(seam_jobs_desc){.threads = threads}, NULL);
    self->world = seam_world_create(
        &(seam_world_desc){test_context(&self->probe), self->jobs, .steps_per_second = 10}, NULL);
    self->sync = seam_sync_create(self->world, &(seam_sync_desc){
                                                   .name = "Crowd",
                                                   .renderable = &index_type,
                                                   .transform = &seam_transform_type,
                                                   .user = self,
                                                   .create = create,
                                                   .apply = apply,
                                                   .place = place,
                                                   .detach = detach,
                                                   .set_hidden = set_hidden,
                                                   .interpolates = true,
                                                   .blend = desc.blend,
                                                   .try_place_many = desc.try_place_many,
                                               });
    for (uint32_t i = 0; i < COUNT; i++) {
        self->entities[i] = seam_entity_spawn(
            self->world,
            &(seam_entity_desc){SEAM_COMPONENTS({&index_type, &i}, {&seam_transform_type})});
    }
    assert_true(seam_world_update(self->world, 0));
    return self;
}

static void close_crowd(crowd *self)
{
    seam_world_destroy(self->world);
    seam_jobs_destroy(self->jobs);
    assert_int_equal(self->strays, 0);
    assert_int_equal(self->probe.errors + self->probe.live_bytes, 0);
    free(self);
}

static void play_frame(crowd *self, uint32_t frame)
{
    if (frame == 0) {
        seam_system_add(self->world,
                        &(seam_system_desc){"Stir", .user = self, .update = stir_in_step});
    }
    if (frame % 7 == 0) {
        stir(self);
    }
    seam_world_allow_interpolation(self->world, frame % 20 < 15);
    assert_true(seam_world_update(self->world, 0.03 * seam_random_below(&self->random, 8)));
}

static void assert_alike(const crowd *a, const crowd *b)
{
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_true(a->figures[i].pose.position.x == b->figures[i].pose.position.x);
        assert_int_equal(a->figures[i].is_hidden, b->figures[i].is_hidden);
        assert_int_equal(a->figures[i].placings, b->figures[i].placings);
    }
}

/// With no interpolation, the world itself is the model.
static void assert_in_place(const crowd *self)
{
    for (uint32_t i = 0; i < COUNT; i++) {
        const seam_transform *pose =
            seam_entity_get(self->world, self->entities[i], &seam_transform_type);
        assert_true(self->figures[i].is_hidden ||
                    self->figures[i].pose.position.x == pose->position.x);
    }
}

static void compare_crowds(seam_sync_desc desc)
{
    crowd *plain = open_crowd(1, desc);
    desc.try_place_many = try_place_many;
    crowd *alone = open_crowd(1, desc);
    crowd *shared = open_crowd(3, desc);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        play_frame(plain, frame);
        play_frame(alone, frame);
        play_frame(shared, frame);
        assert_alike(plain, alone);
        assert_alike(plain, shared);
        if (frame % 20 >= 15) {
            assert_in_place(shared);
        }
    }
    assert_true(alone->tried > COUNT);
    assert_int_equal(shared->tried, alone->tried);
    close_crowd(plain);
    close_crowd(alone);
    close_crowd(shared);
}

static void any_number_of_threads_places_each_node_alike_and_as_often(void **state)
{
    compare_crowds((seam_sync_desc){0});
}

static void a_blend_of_the_users_stays_on_the_callers_thread(void **state)
{
    compare_crowds((seam_sync_desc){.blend = blend});
}

static void other_threads_take_part_and_nothing_is_allocated(void **state)
{
    crowd *self = open_crowd(3, (seam_sync_desc){.try_place_many = try_place_many});
    self->awaits_workers = true;
    move_range(self, 0, COUNT, 1);
    const size_t allocations = self->probe.allocations;
    seam_sync_run(self->sync);
    assert_int_equal(self->probe.allocations, allocations);
    assert_int_not_equal(self->tried_elsewhere, 0);
    assert_in_place(self);
    close_crowd(self);
}

static void move_all(seam_system *system, float dt)
{
    move_range(seam_system_user(system), 0, COUNT, 1);
}

static void a_node_that_is_teleported_after_its_placing_still_arrives(void **state)
{
    crowd *self = open_crowd(3, (seam_sync_desc){.try_place_many = try_place_many});
    seam_system_add(self->world, &(seam_system_desc){"Move", .user = self, .update = move_all});
    self->teleported_by_apply = self->entities[5004];
    seam_sync_redraw(self->sync, self->entities[0]);
    seam_world_update(self->world, 0.15);
    assert_near(self->figures[5004].pose.position.x, 4, 0);
    assert_near(self->figures[5009].pose.position.x, 2, 1e-3);
    close_crowd(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_places_each_node_alike_and_as_often),
        cmocka_unit_test(a_blend_of_the_users_stays_on_the_callers_thread),
        cmocka_unit_test(other_threads_take_part_and_nothing_is_allocated),
        cmocka_unit_test(a_node_that_is_teleported_after_its_placing_still_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
