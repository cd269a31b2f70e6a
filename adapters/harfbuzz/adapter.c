// The engine's life, and its faces.
#include "engine.h"

#include <hb-ft.h>
#include <stdlib.h>
#include FT_MODULE_H

// ---- FreeType's memory ----

/// A small WOFF file may claim to unpack to any size.
static const long LARGEST_BLOCK = 256L << 20;

static void *take_block(FT_Memory memory, long size)
{
    (void)memory;
    return size <= LARGEST_BLOCK ? malloc((size_t)size) : NULL;
}

static void free_block(FT_Memory memory, void *block)
{
    (void)memory;
    free(block);
}

static void *resize_block(FT_Memory memory, long old_size, long size, void *block)
{
    (void)memory, (void)old_size;
    return size <= LARGEST_BLOCK ? realloc(block, (size_t)size) : NULL;
}

// ---- The engine ----

typedef struct engine_block {
    seam_hb_engine engine;
    struct FT_MemoryRec_ memory;
} engine_block;

static void destroy(void *self)
{
    seam_hb_engine *engine = self;
    const seam_allocator allocator = engine->allocator;
    if (engine->thai != NULL) {
        th_brk_delete(engine->thai);
    }
    hb_buffer_destroy(engine->buffer);
    FT_Done_Library(engine->freetype);
    seam_free(&allocator, engine->characters);
    seam_free(&allocator, engine->runs);
    seam_free(&allocator, engine->glyphs);
    seam_free(&allocator, engine->scratch);
    seam_free(&allocator, engine->pixels);
    seam_free(&allocator, engine);
}

static void *create(const seam_context *context, seam_error *error)
{
    engine_block *block = seam_allocate(&context->allocator, 1, sizeof *block);
    if (block != NULL) {
        *block = (engine_block){
            {context->allocator, .unicode = hb_unicode_funcs_get_default(),
             .buffer = hb_buffer_create()},
            {.alloc = take_block, .free = free_block, .realloc = resize_block},
        };
        if (FT_New_Library(&block->memory, &block->engine.freetype) == 0 &&
            hb_buffer_allocation_successful(block->engine.buffer)) {
            FT_Add_Default_Modules(block->engine.freetype);
            return &block->engine;
        }
        destroy(&block->engine);
    }
    seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for text");
    return NULL;
}

// ---- Faces ----

static void close_face(void *self, void *handle)
{
    const seam_hb_engine *engine = self;
    seam_hb_face *face = handle;
    hb_font_destroy(face->font);
    FT_Done_Face(face->outlines);
    seam_free(&engine->allocator, face);
}

static void *open_face(void *self, const uint8_t *bytes, size_t size, seam_error *error)
{
    const seam_hb_engine *engine = self;
    seam_hb_face *face = seam_allocate(&engine->allocator, 1, sizeof *face);
    if (face == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a font");
        return NULL;
    }
    const FT_Error failure =
        FT_New_Memory_Face(engine->freetype, bytes, (FT_Long)size, 0, &face->outlines);
    if (failure != 0) {
        close_face(self, face);
        seam_error_set(error, SEAM_ERROR_FORMAT, "the font is damaged (FreeType's error 0x%02x)",
                       (unsigned)failure);
        return NULL;
    }
    // Through FreeType, which has unpacked a WOFF file.
    hb_face_t *tables = hb_ft_face_create(face->outlines, NULL);
    face->font = hb_font_create(tables);
    face->ems_per_unit = 1 / (float)hb_face_get_upem(tables);
    hb_face_destroy(tables);
    return face;
}

static bool measure_face(void *self, void *handle, seam_face_metrics *metrics, seam_error *error)
{
    (void)self;
    const seam_hb_face *face = handle;
    if (!FT_IS_SCALABLE(face->outlines) && !FT_HAS_FIXED_SIZES(face->outlines)) {
        return seam_error_set(error, SEAM_ERROR_FORMAT, "the font has no outlines and no images");
    }
    if (face->outlines->num_charmaps == 0) {
        return seam_error_set(error, SEAM_ERROR_FORMAT, "the font has no table of its characters");
    }
    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(face->font, HB_DIRECTION_LTR, &extents);
    const int32_t height = extents.ascender - extents.descender;
    *metrics = (seam_face_metrics){(float)extents.ascender * face->ems_per_unit,
                                   (float)-extents.descender * face->ems_per_unit,
                                   (float)(height + (extents.line_gap > 0 ? extents.line_gap : 0)) *
                                       face->ems_per_unit};
    return true;
}

const seam_text_adapter *seam_harfbuzz_adapter(void)
{
    static const seam_text_adapter adapter = {
        .version = SEAM_TEXT_ADAPTER_VERSION,
        .name = "harfbuzz",
        .create = create,
        .destroy = destroy,
        .open_face = open_face,
        .close_face = close_face,
        .measure_face = measure_face,
        .begin = seam_hb_begin,
        .shape = seam_hb_shape,
        .find_breaks = seam_hb_find_breaks,
        .draw = seam_hb_draw,
    };
    return &adapter;
}
