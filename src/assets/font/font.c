// TrueType fonts: their glyphs, the atlas that holds images of them, and where they go in a text.
#include "assets/bytes.h"
#include "assets/internal.h"
#include "base/internal.h"

#include <math.h>
#include <string.h>

// ---- The atlas ----
// Tiles stand side by side on shelves, which suits glyphs: most are about as tall as one another.

enum {
    FIRST_SIDE = 512,
    SHELF_STEP = 4,
    /// Enough for a few sizes of an alphabet, so that a new letter seldom allocates.
    FIRST_TILE_COUNT = 1024,
};

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static void mark_dirty(seam_atlas *atlas, seam_atlas_rect area)
{
    const seam_atlas_rect old = atlas->dirty.width > 0 ? atlas->dirty : area;
    const uint32_t left = old.x < area.x ? old.x : area.x;
    const uint32_t top = old.y < area.y ? old.y : area.y;
    const uint32_t right = larger(old.x + old.width, area.x + area.width);
    const uint32_t bottom = larger(old.y + old.height, area.y + area.height);
    atlas->dirty = (seam_atlas_rect){left, top, right - left, bottom - top};
}

/// White, so that filtering towards an unused texel does not darken an edge.
static void erase(uint8_t *pixels, size_t count)
{
    static const uint8_t CLEAR[4] = {255, 255, 255, 0};
    for (size_t i = 0; i < count; i++) {
        memcpy(pixels + i * 4, CLEAR, sizeof CLEAR);
    }
}

static bool reserve_first_tiles(seam_atlas *atlas)
{
    return seam_reserve(&atlas->allocator, &atlas->tiles, &atlas->tile_capacity, FIRST_TILE_COUNT,
                        sizeof *atlas->tiles) &&
           seam_index_map_reserve(&atlas->index, FIRST_TILE_COUNT, &atlas->allocator);
}

static seam_atlas_result grow(seam_atlas *atlas)
{
    const uint32_t side = atlas->side > 0 ? atlas->side * 2 : FIRST_SIDE;
    if (side > (atlas->side_limit > 0 ? atlas->side_limit : SEAM_ATLAS_MAX_SIDE)) {
        return SEAM_ATLAS_FULL;
    }
    if ((atlas->side == 0 && !reserve_first_tiles(atlas)) ||
        !seam_reserve(&atlas->allocator, &atlas->shelves, &atlas->shelf_capacity, side / SHELF_STEP,
                      sizeof *atlas->shelves)) {
        return SEAM_ATLAS_NO_MEMORY;
    }
    uint8_t *pixels = seam_reallocate(&atlas->allocator, NULL, (size_t)side * side, 4);
    if (pixels == NULL) {
        return SEAM_ATLAS_NO_MEMORY;
    }
    erase(pixels, (size_t)side * side);
    for (uint32_t y = 0; y < atlas->side; y++) {
        memcpy(pixels + (size_t)y * side * 4, seam_atlas_texel(atlas, 0, y),
               (size_t)atlas->side * 4);
    }
    seam_free(&atlas->allocator, atlas->pixels);
    atlas->pixels = pixels;
    atlas->side = side;
    atlas->resized = true;
    return SEAM_ATLAS_OK;
}

/// A shelf with room that wastes under half of the tile's height, a new one, or NULL.
static seam_atlas_shelf *find_shelf(seam_atlas *atlas, uint32_t width, uint32_t height)
{
    const uint32_t rounded = larger((height + SHELF_STEP - 1) / SHELF_STEP, 1) * SHELF_STEP;
    uint32_t bottom = 0;
    for (uint32_t i = 0; i < atlas->shelf_count; i++) {
        seam_atlas_shelf *shelf = &atlas->shelves[i];
        if (shelf->height >= rounded && shelf->height <= rounded + rounded / 2 &&
            width <= atlas->side - shelf->used_width) {
            return shelf;
        }
        bottom = shelf->y + shelf->height;
    }
    if (width > atlas->side || rounded > atlas->side - bottom) {
        return NULL;
    }
    atlas->shelves[atlas->shelf_count] = (seam_atlas_shelf){.y = bottom, .height = rounded};
    return &atlas->shelves[atlas->shelf_count++];
}

seam_atlas_result seam_atlas_add(seam_atlas *atlas, seam_index_key key, seam_atlas_tile *tile)
{
    seam_atlas_shelf *shelf = NULL;
    while ((shelf = find_shelf(atlas, tile->area.width, tile->area.height)) == NULL) {
        const seam_atlas_result grown = grow(atlas);
        if (grown != SEAM_ATLAS_OK) {
            return grown;
        }
    }
    if (!seam_reserve(&atlas->allocator, &atlas->tiles, &atlas->tile_capacity,
                      atlas->tile_count + 1, sizeof *atlas->tiles) ||
        !seam_index_map_put(&atlas->index, key, atlas->tile_count + 1, &atlas->allocator)) {
        return SEAM_ATLAS_NO_MEMORY;
    }
    tile->area.x = shelf->used_width;
    tile->area.y = shelf->y;
    shelf->used_width += tile->area.width;
    atlas->tiles[atlas->tile_count++] = *tile;
    if (tile->area.width > 0) {
        mark_dirty(atlas, tile->area);
    }
    return SEAM_ATLAS_OK;
}

bool seam_atlas_find(const seam_atlas *atlas, seam_index_key key, seam_atlas_tile *tile)
{
    const uint32_t number = seam_index_map_get(&atlas->index, key);
    if (number > 0) {
        *tile = atlas->tiles[number - 1];
    }
    return number > 0;
}

void seam_atlas_clear(seam_atlas *atlas)
{
    erase(atlas->pixels, (size_t)atlas->side * atlas->side);
    seam_index_map_clear(&atlas->index);
    atlas->tile_count = 0;
    atlas->shelf_count = 0;
    atlas->dirty = (seam_atlas_rect){0, 0, atlas->side, atlas->side};
}

void seam_atlas_release(seam_atlas *atlas)
{
    seam_index_map_release(&atlas->index, &atlas->allocator);
    seam_free(&atlas->allocator, atlas->pixels);
    seam_free(&atlas->allocator, atlas->tiles);
    seam_free(&atlas->allocator, atlas->shelves);
    *atlas = (seam_atlas){.allocator = atlas->allocator};
}

// ---- Glyphs ----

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
    const uint32_t table_count = big_endian(bytes + 4, 2);
    if (HEADER_SIZE + table_count * RECORD_SIZE > size) {
        return false;
    }
    for (uint32_t i = 0; i < table_count; i++) {
        const uint8_t *record = bytes + HEADER_SIZE + i * RECORD_SIZE;
        if ((uint64_t)big_endian(record + 8, 4) + big_endian(record + 12, 4) > size) {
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

/// The glyph of a character; the replacement mark's when the font has none.
static uint32_t glyph_of(const seam_font *font, uint32_t character)
{
    return character < ASCII_COUNT ? font->ascii_glyphs[character] : look_up_glyph(font, character);
}

/// How far a glyph moves the pen, in ems.
static float advance_of(const seam_font *font, uint32_t glyph)
{
    int advance = 0;
    stbtt_GetGlyphHMetrics(&font->info, (int)glyph, &advance, NULL);
    return advance * font->ems_per_unit;
}

/// What to add between two glyphs, in ems.
static float kerning_of(const seam_font *font, uint32_t left, uint32_t right)
{
    // The plain table comes first, as it is one search. stb_truetype would prefer the other.
    const int units = font->info.kern != 0
                          ? stbtt__GetGlyphKernInfoAdvance(&font->info, (int)left, (int)right)
                          : stbtt_GetGlyphKernAdvance(&font->info, (int)left, (int)right);
    return units * font->ems_per_unit;
}

/// The size and place of a glyph's image with its margin; none when it is blank or absurd.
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

// ---- Layout ----

enum {
    BYTE_ORDER_MARK = 0xfeff,
    DELETE_CHARACTER = 0x7f,
    SPACES_IN_A_TAB = 4,
};

#define NO_GLYPH UINT32_MAX

/// A bad byte and the stray continuation bytes of its character count as one mistake.
static uint32_t read_character(const char **text)
{
    uint32_t character = 0;
    const uint32_t length = seam_utf8_read(*text, &character);
    if (length > 0) {
        *text += length;
        return character == 0 || seam_is_surrogate(character) ? REPLACEMENT_CHARACTER : character;
    }
    ++*text;
    for (int i = 0; i < 3 && seam_utf8_is_continuation(**text); i++) {
        ++*text;
    }
    return REPLACEMENT_CHARACTER;
}

/// Stops at the end of the line.
static bool next_in_line(seam_text_layout *layout, seam_placed_glyph *placed)
{
    const seam_font *font = layout->font;
    const float size = layout->style.size;
    while (*layout->next != '\0' && *layout->next != '\n') {
        const uint32_t character = read_character(&layout->next);
        if (character == '\t') {
            const float space = advance_of(font, glyph_of(font, ' '));
            layout->pen.x += SPACES_IN_A_TAB * space * size;
            layout->previous_glyph = NO_GLYPH;
        }
        if (character < ' ' || character == DELETE_CHARACTER || character == BYTE_ORDER_MARK) {
            continue;
        }
        const uint32_t glyph = glyph_of(font, character);
        if (layout->previous_glyph != NO_GLYPH) {
            layout->pen.x += kerning_of(font, layout->previous_glyph, glyph) * size;
        }
        *placed = (seam_placed_glyph){glyph, layout->pen};
        layout->pen.x += advance_of(font, glyph) * size;
        layout->previous_glyph = glyph;
        return true;
    }
    return false;
}

/// Moves to the end of the line that starts here, and returns its width.
static float skip_line(seam_text_layout *layout)
{
    layout->pen.x = 0;
    layout->previous_glyph = NO_GLYPH;
    seam_placed_glyph placed;
    while (next_in_line(layout, &placed)) {
    }
    return layout->pen.x;
}

static void start_line(seam_text_layout *layout)
{
    layout->previous_glyph = NO_GLYPH;
    layout->pen.x = 0;
    if (layout->style.align != 0) {
        seam_text_layout ahead = *layout;
        layout->pen.x = (layout->size.x - skip_line(&ahead)) * layout->style.align;
    }
}

seam_text_layout seam_text_layout_begin(const seam_font *font, const char *text,
                                        seam_text_style style)
{
    const seam_font_metrics metrics = seam_font_get_metrics(font);
    if (style.line_height == 0) {
        style.line_height = metrics.line_height;
    }
    seam_text_layout layout = {.font = font, .style = style, .next = text != NULL ? text : ""};
    seam_text_layout ahead = layout;
    do {
        const float width = skip_line(&ahead);
        layout.size.x = width > layout.size.x ? width : layout.size.x;
        layout.size.y += style.line_height * style.size;
    } while (*ahead.next++ == '\n');

    // Spare height is shared between the top and the bottom of a line.
    layout.pen.y = (style.line_height + metrics.ascent - metrics.descent) / 2 * style.size;
    start_line(&layout);
    return layout;
}

bool seam_text_layout_next(seam_text_layout *layout, seam_placed_glyph *placed)
{
    while (!next_in_line(layout, placed)) {
        if (*layout->next == '\0') {
            return false;
        }
        layout->next++;
        layout->pen.y += layout->style.line_height * layout->style.size;
        start_line(layout);
    }
    return true;
}
