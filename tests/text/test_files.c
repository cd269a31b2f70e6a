// Font files of each format, whole and damaged.
#include "fonts.h"

#include <seam/adapters/harfbuzz.h>

/// Draws every glyph of a text, and adds up their coverage in pixels.
static float ink_of(const char *font, const char *text, seam_glyph_look look, bool *is_colored)
{
    const seam_text_layout layout = set(font, text, 900);
    seam_atlas atlas = {0};
    float ink = 0;
    for (uint32_t i = 0; i < layout.glyph_count; i++) {
        seam_atlas_tile tile;
        if (seam_glyph_tile(fixture.fonts, &atlas, &layout.glyphs[i], &look, &tile) !=
            SEAM_ATLAS_OK) {
            break;
        }
        for (uint32_t y = tile.area.y; y < tile.area.y + tile.area.height; y++) {
            for (uint32_t x = tile.area.x; x < tile.area.x + tile.area.width; x++) {
                ink += (float)seam_atlas_texel(&atlas, x, y)[3] / 255;
            }
        }
        *is_colored = tile.is_colored;
    }
    seam_atlas_release(&atlas);
    return ink;
}

static void every_format_draws_the_same(void **state)
{
    const char *const files[] = {ICONS("woff"), ICONS("woff2"), ICONS_CFF};
    const seam_glyph_look look = {64};
    bool is_colored = true;
    const float heart = ink_of(ICONS("ttf"), "\uf004", look, &is_colored);
    assert_in_range((uint32_t)heart, 64 * 64 / 2, 64 * 64);
    for (size_t i = 0; i < SEAM_COUNT(files); i++) {
        assert_near(ink_of(files[i], "\uf004", look, &is_colored), heart, heart / 100);
    }
    assert_false(is_colored);
    // A round face about 1.1 ems across, from one large image.
    const float face = ink_of(EMOJI, "😀", look, &is_colored);
    assert_true(is_colored);
    assert_near(face, SEAM_PI * 35 * 35, 400);
    assert_near(ink_of(EMOJI, "😀", (seam_glyph_look){16}, &is_colored), face / 16, 2);
    assert_string_equal(fixture.probe.log, "");
}

static void an_outline_has_its_width_and_round_corners(void **state)
{
    write_pixel_font("bar.ttf", 'A', 2, 3);
    static const float widths[] = {0, 1, 2.5F, 8, 32};
    for (size_t i = 0; i < SEAM_COUNT(widths) * SEAM_FONT_PHASES; i++) {
        const float width = widths[i / SEAM_FONT_PHASES];
        const seam_glyph_look look = {40, i % SEAM_FONT_PHASES, width};
        const float area = 20 * 30 + 100 * width + SEAM_PI * width * width;
        bool is_colored = false;
        assert_near(ink_of(test_scratch_path("bar.ttf"), "A", look, &is_colored), area, area / 80);
    }
}

static const char *write_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = test_scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

static const char *problem_of(const char *path)
{
    static seam_error error;
    const seam_asset_file_desc desc = {path, SEAM_ASSET_FONT,
                                       .text_adapter = seam_harfbuzz_adapter()};
    return seam_asset_file_check(&desc, &error) ? "none" : error.message;
}

static void checking_names_what_is_wrong(void **state)
{
    const char *const files[] = {ICONS("ttf"), ICONS("woff"), ICONS("woff2"), ICONS_CFF, CJK};
    for (size_t i = 0; i < SEAM_COUNT(files); i++) {
        seam_bytes font;
        assert_true(seam_file_read(files[i], NULL, &font, NULL));
        assert_string_equal(problem_of(files[i]), "none");
        assert_string_equal(problem_of(write_bytes("cut", font.data, font.size / 2)),
                            "the font is cut short");
        memset(font.data + 400, 0, font.size - 400);
        assert_contains(problem_of(write_bytes("wiped", font.data, font.size)), "the font");
        seam_free(NULL, font.data);
    }
    assert_contains(problem_of(test_write_file("page.ttf", "<!doctype html><title>404</title>")),
                    "this is not a font");
    assert_contains(problem_of(test_write_file("empty.ttf", "")), "this is not a font");
}

/// Each must be refused with a warning, or be drawn, and leave no memory behind.
static void damaged_fonts_do_no_harm(void **state)
{
    const char *const files[] = {NOTO("Arabic"), NOTO("Thai"),  NOTO("Devanagari"),
                                 ICONS_CFF,      ICONS("woff"), ICONS("woff2")};
    seam_random random = {11};
    uint32_t refused = 0;
    const uint32_t rounds = test_rounds(120, 20000);
    for (uint32_t round = 0; round < rounds; round++) {
        seam_bytes font;
        assert_true(seam_file_read(files[round % SEAM_COUNT(files)], NULL, &font, NULL));
        const uint32_t reach = round % 5 == 0 ? 600 : (uint32_t)font.size;
        for (uint32_t i = 0; i < reach / 200; i++) {
            font.data[seam_random_below(&random, reach)] = (char)seam_random_next(&random);
        }
        open_fonts(state);
        bool is_colored = false;
        ink_of(write_bytes("damaged", font.data, font.size), "مرحبا น้ำที่ क्षत्रिय \uf004\uf11b 12",
               (seam_glyph_look){24, 1, 1}, &is_colored);
        refused += strstr(fixture.probe.log, "damaged:") != NULL;
        assert_int_equal(fixture.probe.errors, 0);
        close_fonts(state);
        seam_free(NULL, font.data);
    }
    assert_in_range(refused, rounds / 10, rounds * 9 / 10);
}

// ---- An adapter that takes its time, as a browser may ----

static bool is_ready;

static bool measure_when_ready(void *self, void *face, seam_face_metrics *metrics,
                               seam_error *error)
{
    return is_ready ? seam_harfbuzz_adapter()->measure_face(self, face, metrics, error)
                    : seam_error_set(error, SEAM_ERROR_PENDING, "not yet");
}

static void text_waits_for_a_font_without_a_warning(void **state)
{
    static seam_text_adapter slow;
    slow = *seam_harfbuzz_adapter();
    slow.measure_face = measure_when_ready;
    seam_fonts_destroy(fixture.fonts);
    fixture.fonts =
        seam_fonts_create(&(seam_fonts_desc){&slow, .context = test_context(&fixture.probe)}, NULL);
    assert_int_equal(set(NOTO("Thai"), "abc\nกข", 0).glyph_count, 3);
    seam_fonts_reload(fixture.fonts, NOTO("Thai"));
    const uint32_t revision = seam_fonts_poll(fixture.fonts);
    assert_int_equal(seam_fonts_poll(fixture.fonts), revision);
    is_ready = true;
    assert_int_not_equal(seam_fonts_poll(fixture.fonts), revision);
    assert_int_equal(set(NOTO("Thai"), "abc\nกข", 0).glyph_count, 5);
    assert_string_equal(fixture.probe.log, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FONT_TEST(every_format_draws_the_same),
        FONT_TEST(an_outline_has_its_width_and_round_corners),
        cmocka_unit_test(checking_names_what_is_wrong),
        cmocka_unit_test(damaged_fonts_do_no_harm),
        FONT_TEST(text_waits_for_a_font_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
