// Fonts for tests: Debian's, and a pixel font that is written on the spot.
#ifndef TESTS_TEXT_FONTS_H
#define TESTS_TEXT_FONTS_H

#include "assets/internal.h"
#include "support/support.h"

#define NOTO(script) "/usr/share/fonts/truetype/noto/NotoSans" script "-Regular.ttf"
#define EMOJI "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"
#define CJK "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"
#define ICONS(ending) "/usr/share/fonts-font-awesome/fonts/fontawesome-webfont." ending
#define ICONS_CFF "/usr/share/fonts-font-awesome/fonts/FontAwesome.otf"

/// Writes a scratch file with one letter: a bar that stands on the baseline, in a cell of 4 x 4
/// pixels at size 4.
void write_pixel_font(const char *name, uint16_t letter, int width, int height);

typedef struct test_fonts {
    test_probe probe;
    seam_fonts *fonts;
} test_fonts;

extern test_fonts fixture;

/// With HarfBuzz, and no defaults. Closing checks that no memory is left.
int open_fonts(void **state);
int close_fonts(void **state);
#define FONT_TEST(test) cmocka_unit_test_setup_teardown(test, open_fonts, close_fonts)

/// A text as it is shown at size 100, aligned to its start. `font` may be NULL.
seam_text_layout set(const char *font, const char *text, float max_width);

#endif
