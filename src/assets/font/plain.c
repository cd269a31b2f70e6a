// The text engine that needs no library: it sets the letters of one trusted TrueType font one by
// one, from left to right. stb_truetype believes all that a file says, so no scene's font comes
// here.
#include "assets/font/fonts.h"

#include <math.h>
#include <string.h>

enum {
    ASCII_COUNT = 128,
    LARGEST_SIDE = 512,
    SCRATCH_SIZE = 768 * 1024,
    /// stb_truetype copes with any allocation failing but that of a scanline, which is small. So
    /// large ones must leave this much.
    SCRATCH_RESERVE = 64 * 1024,
    SMALL_ALLOCATION = 8 * 1024,
};

/// All the memory for drawing one glyph, so that a new letter in a steady frame allocates nothing.
typedef struct glyph_scratch {
    size_t used;
    _Alignas(8) uint8_t bytes[SCRATCH_SIZE];
} glyph_scratch;

static void *take_scratch(glyph_scratch *scratch, size_t size)
{
    const size_t reserve = size > SMALL_ALLOCATION ? SCRATCH_RESERVE : 0;
    if (size > SCRATCH_SIZE || scratch->used + size + reserve > SCRATCH_SIZE) {
        return NULL;
    }
    void *memory = scratch->bytes + scratch->used;
    scratch->used += (size + 7) / 8 * 8;
    return memory;
}

#define STBTT_malloc(size, user) take_scratch(user, size)
#define STBTT_free(memory, user) ((void)(memory), (void)(user))
#define STBTT_assert(condition) ((void)0)
// Static, so that a game can link an stb_truetype of its own.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

typedef struct plain_font {
    seam_allocator allocator;
    stbtt_fontinfo info;
    float ems_per_unit;
    uint32_t replacement;
    uint16_t ascii_glyphs[ASCII_COUNT];
    seam_paragraph paragraph;
    seam_glyph *glyphs;
    uint32_t glyph_capacity;
    glyph_scratch scratch;
} plain_font;

/// 0 when the font has none.
static uint32_t glyph_of(const plain_font *font, uint32_t character)
{
    return character < ASCII_COUNT ? font->ascii_glyphs[character]
                                   : (uint32_t)stbtt_FindGlyphIndex(&font->info, (int)character);
}

/// How far a glyph moves the pen, in ems.
static float advance_of(const plain_font *font, uint32_t glyph)
{
    int advance = 0;
    stbtt_GetGlyphHMetrics(&font->info, (int)glyph, &advance, NULL);
    return advance * font->ems_per_unit;
}

/// What to add between two glyphs, in ems.
static float kerning_of(const plain_font *font, uint32_t left, uint32_t right)
{
    // The plain table comes first, as it is one search. stb_truetype would prefer the other.
    const int units = font->info.kern != 0
                          ? stbtt__GetGlyphKernInfoAdvance(&font->info, (int)left, (int)right)
                          : stbtt_GetGlyphKernAdvance(&font->info, (int)left, (int)right);
    return units * font->ems_per_unit;
}

// ---- Paragraphs ----

static bool begin(void *self, const seam_paragraph *paragraph, bool *is_right_to_left)
{
    plain_font *font = self;
    font->paragraph = *paragraph;
    *is_right_to_left = false;
    return seam_reserve(&font->allocator, &font->glyphs, &font->glyph_capacity,
                        seam_text_room(paragraph->length), sizeof *font->glyphs);
}

static bool shape(void *self, uint32_t start, uint32_t end, seam_shaped_line *line)
{
    const plain_font *font = self;
    float pen = 0;
    for (uint32_t i = 0; i < end - start; i++) {
        const uint32_t character = font->paragraph.characters[start + i];
        const uint32_t own = glyph_of(font, character);
        const uint32_t glyph = own != 0 ? own : font->replacement;
        pen += i > 0 ? kerning_of(font, font->glyphs[i - 1].index, glyph) : 0;
        font->glyphs[i] =
            (seam_glyph){0, glyph, {pen, 0}, advance_of(font, glyph), own == 0 ? character : 0};
        pen += font->glyphs[i].advance;
    }
    *line = (seam_shaped_line){font->glyphs, end - start, pen};
    return true;
}

/// After spaces, and after a dash that follows a word and is not the sign of a number.
static bool find_breaks(void *self, uint8_t *breaks)
{
    const seam_paragraph *paragraph = &((const plain_font *)self)->paragraph;
    const uint32_t *text = paragraph->characters;
    breaks[0] = SEAM_BREAK_NEVER;
    for (uint32_t i = 1; i < paragraph->length; i++) {
        const uint32_t last = text[i - 1];
        const bool is_dash = last == '-' || last == 0x2010 || (last >= 0x2012 && last <= 0x2014);
        const bool ends_word = is_dash && i > 1 && text[i - 2] != ' ' && text[i] != last &&
                               (text[i] < '0' || text[i] > '9');
        const bool is_closing = text[i] < ASCII_COUNT && strchr(" !),.:;?]}", (int)text[i]) != NULL;
        breaks[i] =
            (last == ' ' || ends_word) && !is_closing ? SEAM_BREAK_ALLOWED : SEAM_BREAK_IF_FORCED;
    }
    return true;
}

static bool is_plain(uint32_t character)
{
    // Latin, Greek, Cyrillic, Armenian, punctuation and symbols, without marks and invisibles.
    static const uint32_t ranges[][2] = {
        {0x20, 0xac},     {0xae, 0x2ff},    {0x370, 0x482},   {0x48a, 0x58f},   {0x1e00, 0x1fff},
        {0x2010, 0x2027}, {0x202f, 0x205e}, {0x2070, 0x20cf}, {0x2100, 0x2bff}, {0xfffd, 0xfffd},
    };
    for (size_t i = 0; i < SEAM_COUNT(ranges) && character >= ranges[i][0]; i++) {
        if (character <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

bool seam_plain_face_suits(const seam_face *face, const uint32_t *characters, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++) {
        if (!is_plain(characters[i]) || glyph_of(face->engine, characters[i]) == 0) {
            return false;
        }
    }
    return true;
}

// ---- Images ----

static bool draw(void *self, void *face, uint32_t index, float pixels, float shift,
                 seam_glyph_image *image)
{
    (void)face;
    plain_font *font = self;
    const float scale = pixels * font->ems_per_unit;
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    stbtt_GetGlyphBitmapBoxSubpixel(&font->info, (int)index, scale, scale, shift, 0, &left, &top,
                                    &right, &bottom);
    const int width = right - left;
    const int height = bottom - top;
    *image = (seam_glyph_image){0};
    if (width <= 0 || height <= 0 || width > LARGEST_SIDE || height > LARGEST_SIDE) {
        return true;
    }
    font->scratch.used = 0;
    uint8_t *coverage = take_scratch(&font->scratch, (size_t)width * (size_t)height);
    if (coverage == NULL) {
        return false;
    }
    memset(coverage, 0, (size_t)width * (size_t)height);
    stbtt_MakeGlyphBitmapSubpixel(&font->info, coverage, width, height, width, scale, scale, shift,
                                  0, (int)index);
    *image = (seam_glyph_image){coverage, (uint32_t)width, (uint32_t)height, left, top};
    return true;
}

// ---- The face ----

static bool read_font(plain_font *font, const uint8_t *bytes, size_t size,
                      seam_face_metrics *metrics)
{
    // stb_truetype is never told a file's size, so a download that was cut short is caught here.
    if (!seam_font_is_whole(bytes, size, NULL) || !stbtt__isfont((stbtt_uint8 *)bytes) ||
        !stbtt_InitFont(&font->info, bytes, 0)) {
        return false;
    }
    font->info.userdata = &font->scratch;
    font->ems_per_unit = stbtt_ScaleForMappingEmToPixels(&font->info, 1);
    int ascent = 0;
    int descent = 0;
    int gap = 0;
    stbtt_GetFontVMetrics(&font->info, &ascent, &descent, &gap);
    *metrics = (seam_face_metrics){
        .ascent = (float)ascent * font->ems_per_unit,
        .descent = (float)-descent * font->ems_per_unit,
        .line_height = (float)(ascent - descent + gap) * font->ems_per_unit,
    };
    for (int character = 0; character < ASCII_COUNT; character++) {
        font->ascii_glyphs[character] = (uint16_t)stbtt_FindGlyphIndex(&font->info, character);
    }
    // Without the mark this is glyph 0, which every font keeps for the purpose.
    font->replacement = glyph_of(font, SEAM_REPLACEMENT_CHARACTER);
    return isfinite(font->ems_per_unit);
}

static void destroy(void *self)
{
    plain_font *font = self;
    const seam_allocator allocator = font->allocator;
    seam_free(&allocator, font->glyphs);
    seam_free(&allocator, font);
}

bool seam_plain_face_open(seam_face *face, const uint8_t *bytes, size_t size,
                          const seam_allocator *allocator, seam_error *error)
{
    static const seam_text_adapter engine = {.destroy = destroy,
                                             .begin = begin,
                                             .shape = shape,
                                             .find_breaks = find_breaks,
                                             .draw = draw};
    // Not zeroed, so that the scratch memory costs nothing until a large glyph needs it.
    plain_font *font = seam_reallocate(allocator, NULL, 1, sizeof *font);
    if (font == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a font");
    }
    memset(font, 0, offsetof(plain_font, scratch.bytes));
    font->allocator = *allocator;
    seam_face_metrics metrics;
    if (!read_font(font, bytes, size, &metrics)) {
        destroy(font);
        return seam_error_set(error, SEAM_ERROR_FORMAT, "the font is not a whole TrueType file");
    }
    *face = (seam_face){&engine, font, .metrics = metrics};
    return true;
}
