#include "fonts.h"

#include <seam/adapters/harfbuzz.h>

test_fonts fixture;

int open_fonts(void **state)
{
    memset(&fixture, 0, sizeof fixture);
    fixture.fonts = seam_fonts_create(
        &(seam_fonts_desc){seam_harfbuzz_adapter(), .context = test_context(&fixture.probe)}, NULL);
    assert_non_null(fixture.fonts);
    return 0;
}

int close_fonts(void **state)
{
    seam_fonts_destroy(fixture.fonts);
    assert_int_equal(fixture.probe.live_bytes, 0);
    return 0;
}

seam_text_layout set(const char *font, const char *text, float max_width)
{
    const seam_text_style style = {seam_fonts_load(fixture.fonts, font), 100, .mirrors = true,
                                   .max_width = max_width, .is_shown = true};
    seam_text_layout layout;
    assert_true(seam_text_lay_out(fixture.fonts, text, &style, &layout, NULL));
    return layout;
}

// ---- The pixel font, as 16-bit words ----

typedef struct table {
    const char *tag;
    int words[28];
    int count; ///< It is even, so that the next table is aligned.
} table;

static void put_words(FILE *file, const int *words, int count)
{
    for (int i = 0; i < count; i++) {
        (void)fputc((int)((unsigned)words[i] >> 8 & 255), file);
        (void)fputc(words[i] & 255, file);
    }
}

void write_pixel_font(const char *name, uint16_t letter, int width, int height)
{
    const int em = 1024;
    const int right = width * em / 4;
    const int top = height * em / 4;
    const table tables[] = {
        {"cmap", {0, 1, 3, 1, 0, 12, 6, 12, 0, letter, 1, 1}, 12},
        {"glyf", {1, 0, 0, right, top, 3, 0, 0x101, 0x101, 0, 0, right, 0, 0, top, 0, -top}, 18},
        {"head", {1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, em}, 28},
        {"hhea", {1, 0, em, [17] = 2}, 18},
        {"hmtx", {em, 0, em, 0}, 4},
        {"loca", {0, 0, 18, 18}, 4},
        {"maxp", {1, 0, 2, 4, 1}, 16},
    };
    const int count = SEAM_COUNT(tables);
    FILE *file = fopen(test_scratch_path(name), "wb");
    put_words(file, (int[]){1, 0, count, 64, 2, 48}, 6);
    for (int i = 0, offset = 12 + 16 * count; i < count; offset += 2 * tables[i++].count) {
        (void)fputs(tables[i].tag, file);
        put_words(file, (int[]){0, 0, 0, offset, 0, 2 * tables[i].count}, 6);
    }
    for (int i = 0; i < count; i++) {
        put_words(file, tables[i].words, tables[i].count);
    }
    assert_int_equal(fclose(file), 0);
}
