// One line: its runs in the order in which they are seen, each shaped by HarfBuzz.
#include "engine.h"

enum {
    REPLACEMENT_CHARACTER = 0xfffd,
    /// HarfBuzz takes quadratic time over a run of nothing but marks, so a long run is cut: between
    /// clusters if it can be, and otherwise at twice this length.
    LONG_RUN = 512,
};

static bool continues_run(const seam_hb_engine *engine, seam_hb_run run)
{
    const seam_hb_character *last = &engine->characters[run.end - 1];
    const seam_hb_character *next = last + 1;
    return last->level == next->level && last->face == next->face && last->script == next->script &&
           run.end - run.start < (next->starts_cluster ? LONG_RUN : 2 * LONG_RUN);
}

static uint32_t list_runs(const seam_hb_engine *engine, uint32_t start, uint32_t end)
{
    uint32_t count = 0;
    for (uint32_t i = start; i < end; i++) {
        if (i == start || !continues_run(engine, engine->runs[count - 1])) {
            engine->runs[count++].start = i;
        }
        engine->runs[count - 1].end = i + 1;
    }
    return count;
}

static FriBidiLevel level_of(const seam_hb_engine *engine, uint32_t run)
{
    return engine->characters[engine->runs[run].start].level;
}

static void reverse(seam_hb_run *runs, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++) {
        const seam_hb_run first = runs[i];
        runs[i] = runs[count - 1 - i];
        runs[count - 1 - i] = first;
    }
}

/// Rule L2 of Unicode's bidirectional algorithm: from the highest level down, each stretch that is
/// at that level or above is turned round.
static void order_runs(const seam_hb_engine *engine, uint32_t count)
{
    FriBidiLevel highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (level_of(engine, i) > highest) {
            highest = level_of(engine, i);
        }
    }
    for (FriBidiLevel level = highest; level > 0; level--) {
        for (uint32_t first = 0, end = 0; first < count; first = ++end) {
            while (end < count && level_of(engine, end) >= level) {
                end++;
            }
            reverse(engine->runs + first, end - first);
        }
    }
}

/// Puts the last face's replacement mark where a font has no glyph.
static void replace(const seam_hb_engine *engine, seam_glyph *glyph, uint32_t cluster)
{
    const uint32_t last = engine->paragraph.face_count - 1;
    const seam_hb_face *face = engine->paragraph.faces[last];
    hb_codepoint_t mark = 0;
    hb_font_get_nominal_glyph(face->font, REPLACEMENT_CHARACTER, &mark);
    *glyph = (seam_glyph){last, mark, glyph->pen,
                          (float)hb_font_get_glyph_h_advance(face->font, mark) * face->ems_per_unit,
                          engine->paragraph.characters[cluster]};
}

static bool add_glyphs(seam_hb_engine *engine, uint32_t face, seam_shaped_line *line)
{
    const float scale = ((const seam_hb_face *)engine->paragraph.faces[face])->ems_per_unit;
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(engine->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(engine->buffer, NULL);
    if (!SEAM_HB_RESERVE(engine, glyphs, glyph_capacity, (size_t)line->glyph_count + count)) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        seam_glyph *glyph = &engine->glyphs[line->glyph_count++];
        *glyph = (seam_glyph){
            face,
            infos[i].codepoint,
            {line->width + (float)places[i].x_offset * scale, -(float)places[i].y_offset * scale},
            (float)places[i].x_advance * scale};
        if (glyph->index == 0) {
            replace(engine, glyph, infos[i].cluster);
        }
        line->width += glyph->advance;
    }
    return true;
}

static bool add_run(seam_hb_engine *engine, seam_hb_run run, seam_shaped_line *line)
{
    const seam_paragraph *paragraph = &engine->paragraph;
    const seam_hb_character *first = &engine->characters[run.start];
    hb_buffer_t *buffer = engine->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_direction(buffer, first->level % 2 != 0 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, first->script);
    // The rest of the paragraph tells the letters at the run's ends how to join.
    hb_buffer_add_codepoints(buffer, paragraph->characters, (int)paragraph->length, run.start,
                             (int)(run.end - run.start));
    if (!hb_buffer_allocation_successful(buffer)) {
        return false;
    }
    // A font that makes HarfBuzz give up still leaves glyphs, and those are shown.
    hb_shape(((const seam_hb_face *)paragraph->faces[first->face])->font, buffer, NULL, 0);
    return add_glyphs(engine, first->face, line);
}

bool seam_hb_shape(void *self, uint32_t start, uint32_t end, seam_shaped_line *line)
{
    seam_hb_engine *engine = self;
    const uint32_t count = list_runs(engine, start, end);
    order_runs(engine, count);
    *line = (seam_shaped_line){0};
    bool added = true;
    for (uint32_t i = 0; added && i < count; i++) {
        added = add_run(engine, engine->runs[i], line);
    }
    line->glyphs = engine->glyphs;
    return added;
}
