// Each widget, by each device.
#include "hands.h"

#include "canvas/canvas.h"
#include "ui/ui.h"

#include <seam/settings.h>

#include <string.h>

#define HERO                                                                                       \
    ENTITY("Hero", "'MeshPrimitive': {}, 'KeyboardMover': {}, 'Jump': {}, 'Health': {'hp': 7}")
#define MENU ENTITY("Menu", "'Menu': {}")

static void a_button_alone_has_the_focus_and_enter_presses_it(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Play", "'Button': {'text': 'Play', 'emit': 'round.win'}"));
    hands_keys(arena, "Enter");
    assert_int_equal(arena_heard(arena, "round.win"), 1);
    assert_int_equal(arena_heard(arena, "ui.pressed"), 1);
    assert_int_equal(arena_heard(arena, "keyboard.keydown"), 0);
    assert_int_equal(arena_heard(arena, "input.actionPressed"), 0);

    hands_keys(arena, "Space");
    hands_pad(arena, SEAM_PAD_SOUTH);
    hands_click(arena, hands_point(arena, "Play", 0.5F, 0.5F));
    hands_tap(arena, hands_point(arena, "Play", 0.5F, 0.5F));
    assert_int_equal(arena_heard(arena, "round.win"), 5);
    assert_int_equal(arena_heard(arena, "mouse.down"), 0);
    hands_click(arena, (seam_vec2){5, 5});
    assert_int_equal(arena_heard(arena, "mouse.down"), 1);
}

static void a_press_that_leaves_the_button_or_is_cancelled_is_none(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("On", "'Button': {'text': 'On'}")
                          ENTITY("Off", "'Button': {'text': 'Off', 'enabled': false}"));
    arena_run(arena, 1);
    const seam_vec2 middle = hands_point(arena, "On", 0.5F, 0.5F);
    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 0, middle);
    hands_touch(arena, SEAM_INPUT_TOUCH_UP, 0, (seam_vec2){5, 5});
    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 0, middle);
    hands_touch(arena, SEAM_INPUT_TOUCH_CANCEL, 0, middle);
    hands_click(arena, hands_point(arena, "Off", 0.5F, 0.5F));
    assert_int_equal(arena_heard(arena, "ui.pressed"), 0);
    assert_int_equal(arena_heard(arena, "mouse.down"), 0);
}

static void buttons_on_the_hud_leave_the_game_its_controls(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO ENTITY("A", "'Button': {'text': 'A'}")
                          ENTITY("B", "'Button': {'text': 'B', 'emit': 'round.win'}"));
    hands_keys(arena, "Space ArrowDown");
    hands_pad(arena, SEAM_PAD_SOUTH);
    assert_int_equal(arena_heard(arena, "input.actionPressed"), 4); // Down aims, too.
    assert_int_equal(arena_heard(arena, "ui.pressed"), 0);
    hands_keys(arena, "Tab Enter");
    assert_int_equal(arena_heard(arena, "round.win"), 1);
}

static void note_press(void *user, const seam_message *message)
{
    *(seam_entity *)user = message->entity;
}

static const char *pressed_after(test_arena *arena, const char *keys)
{
    seam_entity pressed = {0};
    seam_bus *bus = seam_world_bus(arena->world);
    seam_bus_once(bus, seam_bus_find(bus, "ui.pressed"), note_press, &pressed);
    hands_keys(arena, keys);
    hands_keys(arena, "Enter");
    return seam_entity_name(arena->world, pressed);
}

static void the_focus_goes_where_the_arrow_points(void **state)
{
    test_arena *arena = *state;
#define KEY(name) CHILD(name, "Grid", "'Button': {'text': '" name "', 'width': 100}")
    arena_load(arena, MENU CHILD("Grid", "Menu", "'Panel': {'direction': 'row'}") KEY("1") KEY("2")
                          KEY("3") KEY("4") KEY("5") KEY("6")
                              CHILD("Off", "Menu", "'Button': {'enabled': false}")
                                  CHILD("Back", "Menu", "'Button': {}"));
    assert_string_equal(pressed_after(arena, ""), "1");
    assert_string_equal(pressed_after(arena, "ArrowRight ArrowDown"), "5");
    assert_string_equal(pressed_after(arena, "KeyD KeyD KeyW"), "3");
    assert_string_equal(pressed_after(arena, "ArrowUp"), "Back");
    assert_string_equal(pressed_after(arena, "ArrowDown Tab"), "2");
    hands_send(arena, (seam_input_event){SEAM_INPUT_KEY_DOWN, SEAM_KEY(ShiftLeft)});
    assert_string_equal(pressed_after(arena, "Tab Tab"), "Back");
    const float trembles[] = {-0.7F, -0.5F, -0.9F, 0};
    for (uint32_t i = 0; i < SEAM_COUNT(trembles); i++) {
        hands_send(arena, (seam_input_event){SEAM_INPUT_PAD_AXIS, .pad_axis = SEAM_PAD_LEFT_Y,
                                             .axis_value = trembles[i]});
    }
    assert_string_equal(pressed_after(arena, ""), "4");
}

static void a_slider_sets_a_volume_or_a_field(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO MENU CHILD("Music", "Menu", "'Slider': {'setting': 'volume.music'}")
                          CHILD("Speed", "Menu",
                                "'Slider': {'field': 'KeyboardMover.speed', 'min': 1,"
                                " 'max': 11, 'step': 2}"));
    seam_audio *audio = seam_world_audio(arena->world);
    hands_keys(arena, "ArrowRight ArrowLeft ArrowLeft");
    assert_near(seam_audio_get_bus_volume(audio, SEAM_AUDIO_BUS_MUSIC), 0.9, 1e-6);
    assert_true(hands_reads(arena, "90%"));
    assert_int_equal(arena_heard(arena, "ui.changed"), 2);
    hands_send(arena, (seam_input_event){SEAM_INPUT_PAD_DOWN, .pad_button = SEAM_PAD_LEFT});
    arena_run(arena, 120);
    assert_near(seam_audio_get_bus_volume(audio, SEAM_AUDIO_BUS_MUSIC), 0, 0);

    const seam_keyboard_mover *mover = arena_edit(arena, "Hero", &seam_keyboard_mover_type);
    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 3, hands_point(arena, "Speed", 0.38F, 0.5F));
    assert_near(mover->speed, 5, 0);
    hands_touch(arena, SEAM_INPUT_TOUCH_MOVE, 3, (seam_vec2){5000, 0});
    assert_near(mover->speed, 11, 0);
}

static void a_kept_setting_reaches_its_widget_and_its_field(void **state)
{
    test_arena arena;
    arena_open(&arena,
               &(seam_game_desc){.settings = "{\"values\": {\"pace\": 9, \"hard\": true}}"});
    arena_load(&arena, HERO ENTITY("Pace", "'Slider': {'setting': 'pace', 'max': 10,"
                                           " 'field': 'KeyboardMover.speed', 'focusable': false}")
                           ENTITY("Hard", "'Toggle': {'setting': 'hard'}"));
    arena_run(&arena, 1);
    assert_near(
        ((seam_keyboard_mover *)arena_edit(&arena, "Hero", &seam_keyboard_mover_type))->speed, 9,
        0);
    const seam_ui_toggle *toggle = arena_edit(&arena, "Hard", &seam_ui_toggle_type);
    assert_true(toggle->on);
    hands_keys(&arena, "Enter");
    assert_false(toggle->on);
    assert_string_equal(seam_settings_get_json(arena.game, "hard"), "false");
    arena_close(&arena);
}

static void a_text_field_is_edited_by_characters(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO ENTITY("Name", "'TextField': {'value': 'añb', 'maxLength': 4,"
                                          " 'emit': 'round.win', 'setting': 'name'}"));
    const seam_ui_text_field *field = arena_edit(arena, "Name", &seam_ui_text_field_type);
    hands_type(arena, 'x');
    assert_false(seam_ui_wants_text(seam_world_ui(arena->world)));
    hands_keys(arena, "Enter ArrowLeft Backspace KeyW Space");
    assert_true(seam_ui_wants_text(seam_world_ui(arena->world)));
    assert_string_equal(field->value, "ab");
    hands_type(arena, 0x20ac);
    hands_type(arena, '\n');
    hands_type(arena, '{');
    hands_type(arena, '!');
    assert_string_equal(field->value, "a€{b");
    hands_keys(arena, "Home Delete Delete End Backspace Enter");
    assert_string_equal(seam_settings_get_text(arena->game, "name", ""), "{");
    assert_int_equal(arena_heard(arena, "round.win"), 1);
    assert_int_equal(arena_heard(arena, "keyboard.keydown"), 0);
    assert_false(seam_ui_wants_text(seam_world_ui(arena->world)));
}

static void a_list_scrolls_by_wheel_finger_and_focus(void **state)
{
    test_arena *arena = *state;
#define ITEM(name) CHILD(name, "List", "'Button': {'text': 'Item'}")
    arena_load(arena, ENTITY("List", "'Panel': {'height': 100, 'padding': 0, 'gap': 0}") ITEM("0")
                          ITEM("1") ITEM("2") ITEM("3") ITEM("4") ITEM("5"));
    arena_run(arena, 1);
    const float top = hands_box(arena, "List").y;
    hands_click(arena, hands_point(arena, "3", 0.5F, 0.5F));
    assert_int_equal(arena_heard(arena, "ui.pressed"), 0);

    const seam_vec2 low = hands_point(arena, "List", 0.5F, 0.9F);
    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 0, low);
    hands_touch(arena, SEAM_INPUT_TOUCH_MOVE, 0, (seam_vec2){low.x, low.y - 30});
    hands_touch(arena, SEAM_INPUT_TOUCH_UP, 0, (seam_vec2){low.x, low.y - 30});
    assert_near(hands_box(arena, "0").y, top - 30, 0.01);
    assert_int_equal(arena_heard(arena, "ui.pressed"), 0);

    hands_send(arena, (seam_input_event){SEAM_INPUT_POINTER_MOVE, .position = low});
    hands_send(arena, (seam_input_event){SEAM_INPUT_WHEEL, .wheel = -50});
    assert_near(hands_box(arena, "5").y, top + 100 - 44, 0.01);
    assert_near(seam_input_pointer(seam_world_input(arena->world))->wheel, 0, 0);
    assert_string_equal(pressed_after(arena, "ArrowUp ArrowUp"), "0");
    assert_near(hands_box(arena, "0").y, top, 0.01);
}

// ---- Live values ----

static const char *formatted(test_arena *arena, const char *format)
{
    static char text[64];
    seam_entity_format(arena->world, arena_entity(arena, "Sign"), (seam_entity){0}, format, text,
                       sizeof text);
    return text;
}

static void a_format_spells_fields(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               HERO ENTITY("Foe", AT(0.126, -0.001, 12) ", 'Health': {'hp': 3}")
                   ENTITY("Rules",
                          "'Score': {'scores': {'A.b': 40}}, 'Round': {'goalText': '{Health.hp}'}")
                       CHILD("Sign", "Foe", "'Label': {'format': 'HP {Health.hp}'}"));
    assert_string_equal(formatted(arena, "{Health.hp}/{health.maxHp}"), "3/3");
    assert_string_equal(
        formatted(arena,
                  "{Transform.position.x} {Transform.position.y:1} {Transform.position.z:3}"),
        "0.13 0.0 12.000");
    assert_string_equal(formatted(arena, "{Score.scores.A.b} {Score.scores.Nobody} {Round.state}"),
                        "40 0 playing");
    assert_string_equal(formatted(arena, "{{x}} {} {Helth.hp} {Round.goalText} {"),
                        "{x} {} {Helth.hp} {Health.hp} {");
    char small[4];
    assert_int_equal(seam_entity_format(arena->world, (seam_entity){0}, (seam_entity){0},
                                        "hp: {Health.hp}", small, sizeof small),
                     5);
    assert_string_equal(small, "hp:");
}

static float width_of_text(const test_arena *arena, const char *name)
{
    seam_canvas *canvas = seam_world_canvas(arena->world);
    const seam_canvas_record *group =
        seam_canvas_edit(canvas, seam_entity_canvas_node(arena->world, arena_entity(arena, name)));
    return seam_canvas_record_at(canvas, group->first_child)->bounds.width;
}

static void text_and_widgets_follow_a_field_without_allocating(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO ENTITY("Label", "'Label': {'format': 'HP {Health.hp}'},"
                                           " 'ProgressBar': {'field': 'Health.hp', 'max': 500}")
                          ENTITY("Text", "'Text': {'format': '{Health.hp}', 'target': 'Hero'}"));
    seam_health *health = arena_edit(arena, "Hero", &seam_health_type);
    health->max_hp = 500;
    for (uint32_t round = 0; round < 2; round++) {
        const size_t before = arena->probe.allocations;
        for (uint32_t hp = 1; hp <= 120; hp++) {
            health->hp = (float)hp;
            arena_run(arena, 1);
        }
        assert_true(round == 0 || arena->probe.allocations == before);
    }
    assert_true(hands_reads(arena, "HP 120"));
    const seam_canvas_text expected = seam_canvas_text_defaults("120");
    assert_near(width_of_text(arena, "Text"),
                seam_canvas_measure_text(seam_world_canvas(arena->world), &expected).x, 0);
}

static void checking_names_what_is_wrong(void **state)
{
    test_arena *arena = *state;
    char scene[] = "{'entities': {" ENTITY("A", "'Label': {'format': '{Health.hpp}'}, 'Health': {}")
        ENTITY("B", "'Slider': {'setting': 'volume.sfx', 'max': 0}")
            ENTITY("C", "'Button': {'open': 'A', 'emit': 'round.wim'}")
                ENTITY("D", "'Menu': {'action': 'pouse'}")
                    ENTITY("E", "'ProgressBar': {'field': 'Round.seconds'}") "}}";
    seam_loader *loader = seam_game_loader(arena->game);
    seam_loader_check(loader, test_write_file("bad.json", arena_quote(scene)));
    static const char *const expected[] = {
        "did you mean \"hp\"", "volume.effects", "above \"min\"", "Menu",
        "\"round.win\"",       "\"pause\"",      "Round"};
    for (uint32_t i = 0; i < SEAM_COUNT(expected); i++) {
        assert_contains(arena->probe.log, expected[i]);
    }
    assert_int_equal(arena->probe.warnings, SEAM_COUNT(expected));
    arena->probe.log[0] = '\0';
}

static void a_game_may_have_a_button_of_its_own(void **state)
{
    test_arena *arena = *state;
    static const seam_field fields[] = {{"weight", SEAM_KIND_FLOAT}};
    static const seam_type own = {SEAM_TYPE(float, "Button", fields)};
    static const seam_system_desc system = {.name = "Button", .query.terms = {{&own}}};
    assert_true(
        seam_loader_register(seam_game_loader(arena->game), &(seam_registration){&own, {&system}}));
    arena_load(arena, ENTITY("Plate", "'Button': {'weight': 4}"));
    arena_run(arena, 1);
    assert_near(*(float *)arena_edit(arena, "Plate", &own), 4, 0);
    assert_ptr_equal(seam_component_find(arena->world, "Button"), &own);
    assert_false(hands_sees(arena, "Plate"));
}

static void a_button_emits_its_payload_about_the_entity_with_a_tag(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        ENTITY("Foe",
               "'Health': {'maxHp': 4}") "'Hero': {'tags': ['player'], 'components': {'Health': "
                                         "{'maxHp': 8}}}," ENTITY("Rules",
                                                                  "'Round': {'heroTag': 'player'}")
                                             ENTITY("Hurt", "'Button': {'format': '{Health.hp} "
                                                            "left', 'targetTag': 'player',"
                                                            " 'emit': 'health.damage', 'payload': "
                                                            "{'damage': 5}}"));
    hands_keys(arena, "Enter");
    assert_true(hands_reads(arena, "3 left"));
    arena_emit(arena, "health.died", "Foe", NULL);
    arena_run(arena, 120);
    assert_int_equal(arena_heard(arena, "round.lost"), 0);
    hands_keys(arena, "Enter");
    assert_int_equal(arena_heard(arena, "round.lost"), 1);
    seam_entity_remove_tag(arena->world, arena_entity(arena, "Hero"), "player");
    arena_run(arena, 1);
    assert_true(hands_reads(arena, " left"));
}

static void any_rule_hears_a_button_s_own_event(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        ENTITY("Open", "'Button': {'emit': 'door.open'}") ENTITY(
            "Door", "'Reactions': {'rules': [{'on': 'door.open', 'do': [{'addTag': 'open'}]}]}"));
    hands_keys(arena, "Enter");
    assert_int_equal(arena_count(arena, "open"), 1);
}

static double share_of_first(const test_arena *arena, seam_widget_kind kind)
{
    const seam_ui_node *node = seam_world_ui(arena->world)->nodes;
    while (node->widget.kind != kind) {
        node++;
    }
    return (node->widget.value - node->widget.minimum) /
           (node->widget.maximum - node->widget.minimum);
}

static void a_range_that_is_left_out_suits_the_value(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        ENTITY("Hero", "'Health': {'hp': 3, 'maxHp': 12}, 'ProgressBar': {'field': 'Health.hp'}")
            ENTITY("Music", "'Slider': {'setting': 'volume.music', 'max': 100, 'step': 25}")
                ENTITY("Lives", "'Slider': {'min': 2, 'max': 9}"));
    hands_keys(arena, "ArrowLeft");
    assert_near(share_of_first(arena, SEAM_WIDGET_BAR), 0.25, 0);
    assert_true(hands_reads(arena, "75") && hands_reads(arena, "2"));
    assert_near(seam_audio_get_bus_volume(seam_world_audio(arena->world), SEAM_AUDIO_BUS_MUSIC),
                0.75, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_button_emits_its_payload_about_the_entity_with_a_tag),
        ARENA_TEST(any_rule_hears_a_button_s_own_event),
        ARENA_TEST(a_range_that_is_left_out_suits_the_value),
        ARENA_TEST(a_button_alone_has_the_focus_and_enter_presses_it),
        ARENA_TEST(a_press_that_leaves_the_button_or_is_cancelled_is_none),
        ARENA_TEST(buttons_on_the_hud_leave_the_game_its_controls),
        ARENA_TEST(the_focus_goes_where_the_arrow_points),
        ARENA_TEST(a_slider_sets_a_volume_or_a_field),
        cmocka_unit_test(a_kept_setting_reaches_its_widget_and_its_field),
        ARENA_TEST(a_text_field_is_edited_by_characters),
        ARENA_TEST(a_list_scrolls_by_wheel_finger_and_focus),
        ARENA_TEST(a_format_spells_fields),
        ARENA_TEST(text_and_widgets_follow_a_field_without_allocating),
        ARENA_TEST(checking_names_what_is_wrong),
        ARENA_TEST(a_game_may_have_a_button_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
