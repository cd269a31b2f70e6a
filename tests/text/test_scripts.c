// Shaping, ordering, fallbacks and wrapping. web/test/text.test.js compares images with Chromium's.
#include "fonts.h"

#include <math.h>

static uint32_t glyph_of(const char *font, const char *text)
{
    const seam_text_layout layout = set(font, text, 0);
    assert_int_equal(layout.glyph_count, 1);
    return layout.glyphs[0].index;
}

static uint32_t line_count(seam_text_layout layout)
{
    return (uint32_t)lroundf(layout.size.y / layout.line_height);
}

/// How many glyphs each line has, with a space after each.
static const char *line_lengths(seam_text_layout layout)
{
    static char text[256];
    uint32_t counts[32] = {0};
    for (uint32_t i = 0; i < layout.glyph_count; i++) {
        counts[(uint32_t)(layout.glyphs[i].pen.y / layout.line_height)]++;
    }
    for (uint32_t i = 0, size = 0; i < line_count(layout); i++) {
        size += (uint32_t)snprintf(text + size, sizeof text - size, "%u ", counts[i]);
    }
    return text;
}

static void arabic_letters_join_from_the_right(void **state)
{
    // Unicode has characters for the joined forms. The built-in font is enough for these.
    const uint32_t forms[] = {glyph_of(NULL, "\ufe90"), glyph_of(NULL, "\ufe98"),
                              glyph_of(NULL, "\ufedb")};
    const seam_text_layout word = set(NULL, "كتب", 0);
    assert_int_equal(word.glyph_count, 3);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(word.glyphs[i].index, forms[i]);
    }
    assert_int_equal(glyph_of(NULL, "لا"), glyph_of(NULL, "\ufefb"));
    assert_string_equal(fixture.probe.log, "");
}

static void directions_nest_and_brackets_mirror(void **state)
{
    const char *const seen[] = {"(", "a", "b", ")", " ", "1", "2", " ", "ב", "א"};
    uint32_t expected[SEAM_COUNT(seen)];
    for (size_t i = 0; i < SEAM_COUNT(seen); i++) {
        expected[i] = glyph_of(NULL, seen[i]);
    }
    const seam_text_layout line = set(NULL, "אב 12 (ab)", 0);
    assert_int_equal(line.glyph_count, SEAM_COUNT(seen));
    for (uint32_t i = 0; i < line.glyph_count; i++) {
        assert_int_equal(line.glyphs[i].index, expected[i]);
    }
}

static void a_paragraph_starts_on_the_side_that_it_is_read_from(void **state)
{
    const float alef = set(NULL, "א", 0).size.x;
    const uint32_t first = glyph_of(NULL, "א");
    const seam_text_layout wrapped = set(NULL, "א בבבבב\nx", 320);
    assert_string_equal(line_lengths(wrapped), "1 5 1 ");
    assert_int_equal(wrapped.glyphs[0].index, first);
    assert_near(wrapped.glyphs[0].pen.x, wrapped.size.x - alef, 0.01);
    assert_near(wrapped.glyphs[6].pen.x, 0, 0);
}

static void devanagari_reorders_and_forms_conjuncts(void **state)
{
    const uint32_t ka = glyph_of(NOTO("Devanagari"), "क");
    const seam_text_layout ki = set(NOTO("Devanagari"), "कि", 0);
    assert_int_equal(ki.glyph_count, 2);
    assert_int_equal(ki.glyphs[1].index, ka);
    assert_int_not_equal(glyph_of(NOTO("Devanagari"), "क्ष"), ka);
    assert_int_equal(line_count(set(NOTO("Devanagari"), "क्षिकि", 1)), 2);
}

static void lines_end_where_each_script_allows(void **state)
{
    // The words of "Thai language" are of four and three letters.
    assert_string_equal(line_lengths(set(NOTO("Thai"), "ภาษาไทย", 320)), "4 3 ");
    // No line starts with a full stop, or ends with an opening bracket.
    assert_string_equal(line_lengths(set(CJK, "你好世。界你「好」", 310)), "2 3 1 3 ");
    for (int i = 0; i < 2; i++) {
        const char *font = i == 0 ? NULL : NOTO("");
        assert_string_equal(line_lengths(set(font, "one two   well-known", 420)), "7 5 5 ");
        assert_string_equal(line_lengths(set(font, "oooooooo", 200)), "3 3 2 ");
        assert_string_equal(line_lengths(set(font, "o oo\u00a0oo", 300)), "1 5 ");
    }
    // A flag, a thumb with its skin and a family are one character each.
    assert_string_equal(
        line_lengths(set(EMOJI, "🇯🇵🇩🇪👍🏽👨\u200d👩\u200d👧", 1)),
        "1 1 1 1 ");
}

static const char *random_words(seam_random *random, char words[][16], uint32_t count)
{
    static char text[1024];
    for (uint32_t i = 0, size = 0; i < count; i++) {
        memset(words[i], 0, sizeof words[i]);
        for (uint32_t j = seam_random_below(random, 6) + 1; j > 0; j--) {
            words[i][j - 1] = "AVToimWfy"[seam_random_below(random, 9)];
        }
        size += (uint32_t)snprintf(text + size, sizeof text - size, i > 0 ? " %s" : "%s", words[i]);
    }
    return text;
}

/// The model: words join a line, one by one, for as long as it fits.
static seam_vec2 wrap_slowly(const char *font, char words[][16], uint32_t count, float limit)
{
    seam_vec2 size = {0};
    for (uint32_t first = 0, next = 0; first < count; first = next, size.y++) {
        char line[1024];
        for (uint32_t used = 0; next < count; next++) {
            used += (uint32_t)snprintf(line + used, sizeof line - used, used > 0 ? " %s" : "%s",
                                       words[next]);
            const float width = set(font, line, 0).size.x;
            if (width > limit) {
                break;
            }
            size.x = fmaxf(size.x, width);
        }
    }
    return size;
}

static void wrapping_fills_each_line_and_is_stable(void **state)
{
    seam_random random = {7};
    for (uint32_t round = 0; round < 200; round++) {
        char words[40][16];
        const char *font = round % 2 == 0 ? NULL : NOTO("");
        const uint32_t count = 1 + seam_random_below(&random, SEAM_COUNT(words));
        const char *text = random_words(&random, words, count);
        const float limit = seam_random_between(&random, 620, 3000);
        const seam_vec2 expected = wrap_slowly(font, words, count, limit);
        const seam_text_layout layout = set(font, text, limit);
        assert_int_equal(line_count(layout), (uint32_t)expected.y);
        assert_near(layout.size.x, expected.x, 0.01);
        assert_near(set(font, text, layout.size.x).size.y, layout.size.y, 0);
    }
}

static void a_character_comes_from_the_first_font_that_has_it(void **state)
{
    const struct seam_face *latin = set(NOTO(""), "a", 0).glyphs[0].face;
    const struct seam_face *thai = set(NOTO("Thai"), "ก", 0).glyphs[0].face;
    const struct seam_face *cjk = set(CJK, "你", 0).glyphs[0].face;
    const struct seam_face *built_in = set(NULL, "א", 0).glyphs[0].face;
    const uint32_t revision = seam_fonts_revision(fixture.fonts);
    const char *const defaults[] = {NOTO(""), "", CJK};
    assert_true(seam_fonts_set_defaults(fixture.fonts, defaults, 3));
    assert_true(seam_fonts_set_defaults(fixture.fonts, defaults, 3));
    assert_int_equal(seam_fonts_revision(fixture.fonts), revision + 1);

    const seam_text_layout mixed = set(NOTO("Thai"), "กa你א", 0);
    const struct seam_face *const expected[] = {thai, latin, cjk, built_in};
    for (uint32_t i = 0; i < 4; i++) {
        assert_ptr_equal(mixed.glyphs[i].face, expected[i]);
    }
    assert_string_equal(fixture.probe.log, "");
}

static void a_missing_character_warns_once(void **state)
{
    const uint32_t mark = glyph_of(NULL, "\ufffd");
    assert_int_equal(set(NULL, "Fine\nHi 你好", 0).glyphs[7].index, mark);
    assert_contains(fixture.probe.log,
                    "no font has U+4F60 and other characters of the text \"Hi 你好\"");
    set(NULL, "好你\u200d\u200f\ufe0f", 0);
    assert_int_equal(fixture.probe.warnings, 1);
    set(NULL, "你世", 0);
    assert_contains(fixture.probe.log, "no font has U+4E16 of the text");
    assert_int_equal(fixture.probe.warnings, 2);
}

static void without_an_adapter_the_loss_is_named(void **state)
{
    seam_fonts_destroy(fixture.fonts);
    fixture.fonts =
        seam_fonts_create(&(seam_fonts_desc){.context = test_context(&fixture.probe)}, NULL);
    const float width = set(NULL, "Größe → 5", 0).size.x;
    assert_string_equal(fixture.probe.log, "");
    assert_near(set(NOTO(""), "Größe → 5", 0).size.x, width, 0);
    assert_contains(fixture.probe.log,
                    "NotoSans-Regular.ttf:0:0: a font file needs a text adapter");
    set(NULL, "שלום", 0);
    set(NULL, "مرحبا", 0);
    assert_contains(fixture.probe.log, "the script of U+05E9 needs a text adapter");
    assert_int_equal(fixture.probe.warnings, 2);
}

static void any_characters_can_be_wrapped(void **state)
{
    assert_true(seam_fonts_set_defaults(fixture.fonts, (const char *[]){NOTO("Thai"), EMOJI}, 2));
    static const uint32_t blocks[] = {0x20,   0x300,  0x590,  0x600,   0x900,   0xe00,   0x2000,
                                      0x2050, 0x3000, 0xffc0, 0x1f1c0, 0x1f3c0, 0xe0000, 0x10ffc0};
    seam_random random = {3};
    for (uint32_t round = 0; round < test_rounds(300, 100000); round++) {
        seam_text_buffer text = {0};
        for (uint32_t i = 0; i < 40; i++) {
            seam_utf8_append(&text, blocks[seam_random_below(&random, SEAM_COUNT(blocks))] +
                                        seam_random_below(&random, 64));
        }
        const float limit = seam_random_between(&random, 500, 900);
        const seam_text_layout layout = set(NULL, text.data, limit);
        assert_true(layout.size.x <= limit * 1.0001F);
        assert_in_range(line_count(layout), 1, 40);
        seam_text_release(&text);
    }
}

static void a_word_of_any_length_is_cut_into_full_lines(void **state)
{
    seam_text_buffer text = {0};
    seam_text_repeat(&text, 'o', 100000);
    const float ten = set(NOTO(""), "oooooooooo", 0).size.x;
    assert_int_equal(line_count(set(NOTO(""), text.data, ten)), 10000);
    seam_text_release(&text);
}

/// It would take minutes in one piece.
static void endless_accents_are_set_in_pieces(void **state)
{
    seam_text_buffer text = {0};
    seam_text_append(&text, "x");
    for (uint32_t i = 0; i < 50000; i++) {
        seam_utf8_append(&text, 0x301);
    }
    assert_int_equal(set(NOTO(""), text.data, 0).glyph_count, 50001);
    seam_text_release(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FONT_TEST(arabic_letters_join_from_the_right),
        FONT_TEST(directions_nest_and_brackets_mirror),
        FONT_TEST(a_paragraph_starts_on_the_side_that_it_is_read_from),
        FONT_TEST(devanagari_reorders_and_forms_conjuncts),
        FONT_TEST(lines_end_where_each_script_allows),
        FONT_TEST(wrapping_fills_each_line_and_is_stable),
        FONT_TEST(a_character_comes_from_the_first_font_that_has_it),
        FONT_TEST(a_missing_character_warns_once),
        FONT_TEST(without_an_adapter_the_loss_is_named),
        FONT_TEST(any_characters_can_be_wrapped),
        FONT_TEST(a_word_of_any_length_is_cut_into_full_lines),
        FONT_TEST(endless_accents_are_set_in_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
