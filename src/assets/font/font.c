#include "assets/font/font.h"

#include <math.h>
#include <string.h>

enum {
    REPLACEMENT_CHARACTER = 0xfffd,
    ASCII_COUNT = 128,
    MAX_GLYPH_SIDE = 512,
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

struct seam_font {
    seam_allocator allocator;
    stbtt_fontinfo info;
    float ems_per_unit;
    seam_font_metrics metrics;
    uint32_t replacement;
    uint16_t ascii_glyphs[ASCII_COUNT];
    glyph_scratch scratch;
};

static uint32_t read_big_endian(const uint8_t *bytes, uint32_t length)
{
    uint32_t value = 0;
    for (uint32_t i = 0; i < length; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

/// stb_truetype is never told a file's size, so a download that was cut short is caught here.
static bool has_whole_tables(const uint8_t *bytes, size_t size)
{
    enum {
        HEADER_SIZE = 12,
        RECORD_SIZE = 16
    };
    if (size < HEADER_SIZE || !stbtt__isfont((stbtt_uint8 *)bytes)) {
        return false;
    }
    const uint32_t table_count = read_big_endian(bytes + 4, 2);
    if (HEADER_SIZE + table_count * RECORD_SIZE > size) {
        return false;
    }
    for (uint32_t i = 0; i < table_count; i++) {
        const uint8_t *record = bytes + HEADER_SIZE + i * RECORD_SIZE;
        if ((uint64_t)read_big_endian(record + 8, 4) + read_big_endian(record + 12, 4) > size) {
            return false;
        }
    }
    return true;
}

static uint32_t look_up_glyph(const seam_font *font, uint32_t character)
{
    const int glyph = stbtt_FindGlyphIndex(&font->info, (int)character);
    return glyph != 0 ? (uint32_t)glyph : font->replacement;
}

static bool read_font(seam_font *font, const uint8_t *bytes, size_t size)
{
    if (!has_whole_tables(bytes, size) || !stbtt_InitFont(&font->info, bytes, 0)) {
        return false;
    }
    font->info.userdata = &font->scratch;
    font->ems_per_unit = stbtt_ScaleForMappingEmToPixels(&font->info, 1);
    int ascent = 0;
    int descent = 0;
    int gap = 0;
    stbtt_GetFontVMetrics(&font->info, &ascent, &descent, &gap);
    font->metrics = (seam_font_metrics){
        .ascent = ascent * font->ems_per_unit,
        .descent = -descent * font->ems_per_unit,
        .line_height = (ascent - descent + gap) * font->ems_per_unit,
    };
    // Without the mark this is glyph 0, which every font keeps for the purpose.
    font->replacement = look_up_glyph(font, REPLACEMENT_CHARACTER);
    for (uint32_t character = 0; character < ASCII_COUNT; character++) {
        font->ascii_glyphs[character] = (uint16_t)look_up_glyph(font, character);
    }
    return isfinite(font->ems_per_unit);
}

seam_font *seam_font_create(const void *bytes, size_t size, const seam_allocator *allocator,
                            seam_error *error)
{
    if (bytes == NULL) {
        bytes = seam_font_default_bytes(&size);
    }
    if (bytes == NULL) {
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                       "this build has no built-in font; give the bytes of a TrueType file");
        return NULL;
    }
    // Not zeroed, so that the scratch memory costs nothing until a large glyph needs it.
    seam_font *font = seam_reallocate(allocator, NULL, 1, sizeof *font);
    if (font == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a font");
        return NULL;
    }
    memset(font, 0, offsetof(seam_font, scratch.bytes));
    font->allocator = allocator != NULL ? *allocator : (seam_allocator){0};
    if (!read_font(font, bytes, size)) {
        seam_font_destroy(font);
        seam_error_set(error, SEAM_ERROR_FORMAT, "the font is not a whole TrueType file");
        return NULL;
    }
    return font;
}

void seam_font_destroy(seam_font *font)
{
    if (font != NULL) {
        const seam_allocator allocator = font->allocator;
        seam_free(&allocator, font);
    }
}

seam_font_metrics seam_font_get_metrics(const seam_font *font)
{
    return font->metrics;
}

uint32_t seam_font_glyph(const seam_font *font, uint32_t character)
{
    return character < ASCII_COUNT ? font->ascii_glyphs[character] : look_up_glyph(font, character);
}

float seam_font_advance(const seam_font *font, uint32_t glyph)
{
    int advance = 0;
    stbtt_GetGlyphHMetrics(&font->info, (int)glyph, &advance, NULL);
    return advance * font->ems_per_unit;
}

float seam_font_kerning(const seam_font *font, uint32_t left, uint32_t right)
{
    // The plain table comes first, as it is one search. stb_truetype would prefer the other.
    const int units = font->info.kern != 0
                          ? stbtt__GetGlyphKernInfoAdvance(&font->info, (int)left, (int)right)
                          : stbtt_GetGlyphKernAdvance(&font->info, (int)left, (int)right);
    return units * font->ems_per_unit;
}

/// The size and place of a glyph's picture with its margin; none when it is blank or absurd.
static seam_atlas_tile measure_tile(const seam_font *font, int glyph, float scale, float shift)
{
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    stbtt_GetGlyphBitmapBoxSubpixel(&font->info, glyph, scale, scale, shift, 0, &left, &top, &right,
                                    &bottom);
    const int width = right - left;
    const int height = bottom - top;
    if (width <= 0 || height <= 0 || width > MAX_GLYPH_SIDE || height > MAX_GLYPH_SIDE) {
        return (seam_atlas_tile){0};
    }
    return (seam_atlas_tile){{0, 0, (uint32_t)width + 2, (uint32_t)height + 2}, left - 1, top - 1};
}

static void paint_tile(seam_font *font, seam_atlas *atlas, seam_atlas_rect area, int glyph,
                       float scale, float shift)
{
    const uint32_t width = area.width - 2;
    const uint32_t height = area.height - 2;
    font->scratch.used = 0;
    uint8_t *coverage = take_scratch(&font->scratch, (size_t)width * height);
    if (coverage == NULL) {
        return;
    }
    memset(coverage, 0, (size_t)width * height);
    stbtt_MakeGlyphBitmapSubpixel(&font->info, coverage, (int)width, (int)height, (int)width, scale,
                                  scale, shift, 0, glyph);
    for (uint32_t y = 0; y < height; y++) {
        uint8_t *row = seam_atlas_texel(atlas, area.x + 1, area.y + 1 + y);
        for (uint32_t x = 0; x < width; x++) {
            row[x * 4 + 3] = coverage[y * width + x];
        }
    }
}

seam_atlas_result seam_font_tile(seam_font *font, seam_atlas *atlas, uint32_t glyph, float pixels,
                                 uint32_t phase, seam_atlas_tile *tile)
{
    const uint32_t sixteenths = (uint32_t)(seam_clamp(pixels, 0, SEAM_FONT_MAX_PIXELS) * 16 + 0.5F);
    const seam_index_key key = {(uint64_t)sixteenths << 32 | glyph << 8 | phase, 0};
    if (seam_atlas_find(atlas, key, tile)) {
        return SEAM_ATLAS_OK;
    }
    const float scale = (float)sixteenths / 16 * font->ems_per_unit;
    const float shift = (float)phase / SEAM_FONT_PHASES;
    *tile = measure_tile(font, (int)glyph, scale, shift);
    const seam_atlas_result result = seam_atlas_add(atlas, key, tile);
    if (result == SEAM_ATLAS_OK && tile->area.width > 0) {
        paint_tile(font, atlas, tile->area, (int)glyph, scale, shift);
    }
    return result;
}
