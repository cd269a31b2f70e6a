// SpriteAnimation.
#include "screen.h"

#include <string.h>

/// As Aseprite writes it. Each frame lasts 50 ms, but the last, which lasts 150.
static void write_atlas(void)
{
    screen_write_image("hero.png", "RGBW");
#define FRAME(x, ms)                                                                               \
    "{'filename': 'hero " #x ".aseprite', 'frame': {'x': " #x                                      \
    ", 'y': 0, 'w': 1, 'h': 1}, 'duration': " #ms "}"
    screen_write("hero.json",
                 "{'frames': [" FRAME(0, 50) "," FRAME(1, 50) "," FRAME(2, 50) "," FRAME(
                     3, 150) "],"
                             " 'animations': {'listed': ['hero 2.aseprite', 'hero 0.aseprite']},"
                             " 'meta': {'image': 'hero.png', 'frameTags': ["
                             "  {'name': 'on', 'from': 1, 'to': 3, 'direction': 'forward'},"
                             "  {'name': 'back', 'from': 0, 'to': 2, 'direction': 'reverse'},"
                             "  {'name': 'swing', 'from': 0, 'to': 2, 'direction': 'pingpong'},"
                             "  {'name': 'twice', 'from': 0, 'to': 2, 'direction': "
                             "'pingpong_reverse', 'repeat': '2'}]}}");
}

static char story[4096];

static void tell(void *user, const seam_message *message)
{
    const seam_sprite_clip_payload *payload = SEAM_PAYLOAD(message, seam_sprite_clip_payload);
    const size_t used = strlen(story);
    (void)snprintf(story + used, sizeof story - used, "(%s %s)", payload->clip,
                   payload->name != NULL ? payload->name : (const char *)user);
}

static void listen(test_arena *arena, const char *event, seam_listener listener, void *user)
{
    seam_bus *bus = seam_world_bus(arena->world);
    seam_bus_on(bus, seam_bus_find(bus, event), listener, user);
}

/// At three times the speed, so that a step is 50 ms of the clip.
static test_arena *open_hero(const char *fields)
{
    test_arena *arena = screen_open(1, 1);
    write_atlas();
    listen(arena, "sprite.clip.event", tell, "");
    listen(arena, "sprite.clip.looped", tell, "looped");
    listen(arena, "sprite.clip.finished", tell, "finished");
    screen_load(
        arena,
        ENTITY("Hero", "'Sprite': {'atlas': 'hero.json'}, 'SpriteAnimation': {'speed': 3, %s}"),
        fields);
    return arena;
}

static int32_t frame_of(const test_arena *arena)
{
    return SEAM_GET(arena->world, arena_entity(arena, "Hero"), seam_sprite)->frame;
}

/// The events, and the frame after each step.
static const char *play(test_arena *arena, uint32_t steps)
{
    story[0] = '\0';
    for (uint32_t i = 0; i < steps; i++) {
        assert_true(seam_world_step(arena->world));
        (void)snprintf(story + strlen(story), sizeof story - strlen(story), "%d", frame_of(arena));
    }
    return story;
}

static void clips_play_as_their_files_say(void **state)
{
    static const char *const cases[][2] = {
        {"", "20(listed looped)20(listed looped)20(listed looped)2"},
        {"'clip': 'on'", "12333(on looped)12"},
        {"'clip': 'back'", "210(back looped)210(back looped)2"},
        {"'clip': 'swing'", "0121(swing looped)012"},
        {"'clip': 'twice'", "21012(twice finished)22"},
        {"'clips': {'own': {'frames': [3, 0], 'fps': 10, 'loop': false}}", "3300(own finished)000"},
        {"'clips': {'back': {'next': 'on', 'events': [{'at': 0, 'name': 'go'}, {'at': 2, 'name': "
         "'hit'}]}}",
         "(back go)21(back hit)0(back finished)1233"},
        // No event is missed of frames that are over within a step.
        {"'clips': {'fast': {'frames': [0, 1, 2, 3], 'fps': 60, 'loop': false, 'events': [{'at': "
         "1, 'name': 'x'}]}}",
         "0(fast x)3(fast finished)33333"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        test_arena *arena = open_hero(cases[i][0]);
        assert_string_equal(play(arena, 7), cases[i][1]);
        assert_string_equal(screen_check(arena), "");
        screen_close(arena);
    }
}

static void ask_for(test_arena *arena, const char *clip)
{
    arena_emit(arena, "sprite.clip.play", "Hero", &(seam_sprite_clip_payload){clip});
}

static void asking_for_a_clip_restarts_it_only_once_it_has_finished(void **state)
{
    test_arena *arena = open_hero("'clip': 'twice'");
    assert_string_equal(play(arena, 2), "21");
    ask_for(arena, "twice");
    assert_string_equal(play(arena, 4), "012(twice finished)2");
    ask_for(arena, "twice");
    assert_string_equal(play(arena, 2), "21");
    assert_screen(arena, "G");
    ask_for(arena, "nothing");
    assert_string_equal(play(arena, 3), "111");
    assert_int_equal(arena->probe.warnings, 1);
    assert_contains(screen_take_log(arena), "Hero: its sprite has no clip \"nothing\"");
    screen_close(arena);
}

static void replace_the_component(void *user, const seam_message *message)
{
    const test_arena *arena = user;
    SEAM_SET(arena->world, message->entity, seam_sprite_animation,
             &(seam_sprite_animation){"swing", .speed = 3, .position = -1});
}

static void a_listener_may_replace_the_component(void **state)
{
    test_arena *arena = open_hero(
        "'clips': {'back': {'events': [{'at': 1, 'name': 'a'}, {'at': 1, 'name': 'b'}]}}");
    listen(arena, "sprite.clip.event", replace_the_component, arena);
    listen(arena, "sprite.clip.event", tell, "afterwards");
    assert_string_equal(play(arena, 4), "2(back a)(back a)012");
    screen_close(arena);
}

static void a_saved_game_goes_on_in_the_middle_of_a_frame(void **state)
{
    for (uint32_t saved_at = 1; saved_at < 6; saved_at++) {
        test_arena *arena = open_hero("'clips': {'on': {'events': [{'at': 2, 'name': 'x'}]}}");
        play(arena, saved_at);
        char expected[64];
        (void)snprintf(expected, sizeof expected, "%.63s", play(arena, 5));
        screen_reload(arena);
        assert_string_equal(play(arena, 5), expected);
        screen_close(arena);
    }
}

static void the_pace_does_not_drift_and_nothing_is_allocated(void **state)
{
    test_arena *arena = screen_open(1, 1);
    write_atlas();
    seam_random random = {7};
    for (uint32_t round = 0; round < 8; round++) {
        const uint32_t fps = 1 + seam_random_below(&random, 90);
        screen_load(arena,
                    ENTITY("Hero",
                           "'Sprite': {'src': 'hero.png', 'frameSize': [1, 1]}, 'SpriteAnimation':"
                           "{'clips': {'a': {'frames': [0, 1, 2, 3], 'fps': %u}}}"),
                    fps);
        size_t allocations = 0;
        for (uint32_t step = 0; step < 600; step++) {
            allocations = step == 300 ? arena->probe.allocations : allocations;
            assert_true(seam_world_step(arena->world));
            assert_int_equal(frame_of(arena), step * fps / 60 % 4);
        }
        assert_int_equal(arena->probe.allocations, allocations);
    }
    screen_close(arena);
}

static void checking_names_wrong_clips(void **state)
{
    test_arena *arena =
        open_hero("'clip': 'swign', 'clips': {'on': {'next': 'off', 'events': [{'at': 3}]}}");
    const char *log = screen_check(arena);
    assert_contains(log, "clip \"swign\"; did you mean \"swing\"?");
    assert_contains(log, "clip \"off\"");
    assert_contains(log, "never comes to an event at 3");
    screen_close(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_play_as_their_files_say),
        cmocka_unit_test(asking_for_a_clip_restarts_it_only_once_it_has_finished),
        cmocka_unit_test(a_listener_may_replace_the_component),
        cmocka_unit_test(a_saved_game_goes_on_in_the_middle_of_a_frame),
        cmocka_unit_test(the_pace_does_not_drift_and_nothing_is_allocated),
        cmocka_unit_test(checking_names_wrong_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
