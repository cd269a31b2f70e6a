// What each character of a paragraph is: its cluster, its face, its script and its direction.
#include "engine.h"

enum {
    ZERO_WIDTH_NON_JOINER = 0x200c,
    ZERO_WIDTH_JOINER = 0x200d,
    FIRST_MARK = 0x300,
    FIRST_RIGHT_TO_LEFT = 0x590,
};

static bool is_within(uint32_t character, uint32_t first, uint32_t last)
{
    return character >= first && character <= last;
}

// ---- Clusters: what a reader takes for one character ----

static bool is_flag_letter(uint32_t character)
{
    return is_within(character, 0x1f1e6, 0x1f1ff);
}

/// Marks, joiners, the vowels and ends of Hangul, the AM of Thai and Lao, and what varies an emoji.
static bool extends(const seam_hb_engine *engine, uint32_t character)
{
    const hb_unicode_general_category_t category =
        hb_unicode_general_category(engine->unicode, character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
           is_within(character, ZERO_WIDTH_NON_JOINER, ZERO_WIDTH_JOINER) ||
           is_within(character, 0x1160, 0x11ff) || character == 0xe33 || character == 0xeb3 ||
           is_within(character, 0x1f3fb, 0x1f3ff) || is_within(character, 0xe0020, 0xe007f);
}

static bool continues_cluster(const seam_hb_engine *engine, uint32_t place)
{
    const uint32_t character = engine->paragraph.characters[place];
    if (place == 0 || character < FIRST_MARK) {
        return false;
    }
    const uint32_t last = engine->paragraph.characters[place - 1];
    const bool is_conjunct =
        hb_unicode_combining_class(engine->unicode, last) == HB_UNICODE_COMBINING_CLASS_VIRAMA &&
        hb_unicode_script(engine->unicode, last) == hb_unicode_script(engine->unicode, character);
    const bool ends_flag = is_flag_letter(character) && is_flag_letter(last) &&
                           engine->characters[place - 1].starts_cluster;
    return extends(engine, character) || last == ZERO_WIDTH_JOINER || is_conjunct || ends_flag;
}

// ---- Faces ----

/// These only steer the shaping, so no font needs a glyph for them.
static bool is_invisible(uint32_t character)
{
    return character == 0xad || character == 0x34f || character == 0x61c ||
           is_within(character, 0x200b, 0x200f) || is_within(character, 0x202a, 0x202e) ||
           is_within(character, 0x2060, 0x206f) || is_within(character, 0xfe00, 0xfe0f) ||
           is_within(character, 0xe0000, 0xe0fff);
}

/// HarfBuzz builds a letter that a font lacks from its parts.
static bool has_character(const seam_hb_engine *engine, hb_font_t *font, uint32_t character)
{
    hb_codepoint_t base = 0;
    hb_codepoint_t mark = 0;
    return hb_font_get_nominal_glyph(font, character, &base) || is_invisible(character) ||
           (hb_unicode_decompose(engine->unicode, character, &base, &mark) &&
            has_character(engine, font, base) && (mark == 0 || has_character(engine, font, mark)));
}

/// It also joins the parts of a letter that the font has whole.
static bool has_cluster(const seam_hb_engine *engine, hb_font_t *font, seam_hb_run cluster)
{
    const uint32_t *text = engine->paragraph.characters;
    hb_codepoint_t letter = text[cluster.start];
    uint32_t next = cluster.start + 1;
    for (hb_codepoint_t joined = 0;
         next < cluster.end && hb_unicode_compose(engine->unicode, letter, text[next], &joined);
         next++) {
        letter = joined;
    }
    bool has_all = has_character(engine, font, letter);
    for (; has_all && next < cluster.end; next++) {
        has_all = has_character(engine, font, text[next]);
    }
    return has_all;
}

/// The count of the faces when none has it.
static uint32_t first_face_with(const seam_hb_engine *engine, seam_hb_run cluster)
{
    const seam_paragraph *paragraph = &engine->paragraph;
    uint32_t face = 0;
    while (face < paragraph->face_count &&
           !has_cluster(engine, ((const seam_hb_face *)paragraph->faces[face])->font, cluster)) {
        face++;
    }
    return face;
}

static uint32_t choose_face(const seam_hb_engine *engine, seam_hb_run cluster)
{
    const uint32_t count = engine->paragraph.face_count;
    if (cluster.start > 0 && is_invisible(engine->paragraph.characters[cluster.start])) {
        return engine->characters[cluster.start - 1].face;
    }
    uint32_t face = first_face_with(engine, cluster);
    if (face == count) {
        face = first_face_with(engine, (seam_hb_run){cluster.start, cluster.start + 1});
    }
    return face < count ? face : count - 1;
}

static void find_clusters_and_faces(const seam_hb_engine *engine)
{
    const uint32_t length = engine->paragraph.length;
    for (uint32_t i = 0; i < length; i++) {
        engine->characters[i] =
            (seam_hb_character){.starts_cluster = !continues_cluster(engine, i)};
    }
    for (uint32_t start = 0, end = 1; start < length; start = end++) {
        while (end < length && !engine->characters[end].starts_cluster) {
            end++;
        }
        const uint32_t face = choose_face(engine, (seam_hb_run){start, end});
        for (uint32_t i = start; i < end; i++) {
            engine->characters[i].face = face;
        }
    }
}

// ---- Scripts and directions ----

/// Digits, spaces and marks take the script before them, or at the start the one after.
static void find_scripts(const seam_hb_engine *engine)
{
    hb_script_t current = HB_SCRIPT_COMMON;
    for (uint32_t i = 0; i < engine->paragraph.length; i++) {
        const hb_script_t own = hb_unicode_script(engine->unicode, engine->paragraph.characters[i]);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            for (uint32_t j = 0; current == HB_SCRIPT_COMMON && j < i; j++) {
                engine->characters[j].script = own;
            }
            current = own;
        }
        engine->characters[i].script = current;
    }
}

/// FriBidi allocates, so it is spared the paragraphs that are read from the left throughout.
static bool has_two_directions(const seam_paragraph *paragraph)
{
    for (uint32_t i = 0; i < paragraph->length; i++) {
        const uint32_t character = paragraph->characters[i];
        if (character >= FIRST_RIGHT_TO_LEFT &&
            (fribidi_get_bidi_type(character) & (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC)) != 0) {
            return true;
        }
    }
    return false;
}

static bool find_levels(seam_hb_engine *engine, bool *is_right_to_left)
{
    const FriBidiChar *text = engine->paragraph.characters;
    const uint32_t length = engine->paragraph.length;
    const size_t each = sizeof(FriBidiCharType) + sizeof(FriBidiBracketType) + sizeof(FriBidiLevel);
    if (!SEAM_HB_RESERVE(engine, scratch, scratch_capacity, each * length)) {
        return false;
    }
    FriBidiCharType *types = (void *)engine->scratch;
    FriBidiBracketType *brackets = (void *)(types + length);
    FriBidiLevel *levels = (void *)(brackets + length);
    const FriBidiStrIndex count = (FriBidiStrIndex)length;
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(text, count, types);
    fribidi_get_bracket_types(text, count, types, brackets);
    if (fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels) == 0) {
        return false;
    }
    for (uint32_t i = 0; i < length; i++) {
        engine->characters[i].level = levels[i];
    }
    *is_right_to_left = FRIBIDI_IS_RTL(direction) != 0;
    return true;
}

bool seam_hb_begin(void *self, const seam_paragraph *paragraph, bool *is_right_to_left)
{
    seam_hb_engine *engine = self;
    if (!SEAM_HB_RESERVE(engine, characters, character_capacity, paragraph->length) ||
        !SEAM_HB_RESERVE(engine, runs, run_capacity, paragraph->length)) {
        return false;
    }
    engine->paragraph = *paragraph;
    find_clusters_and_faces(engine);
    find_scripts(engine);
    *is_right_to_left = false;
    return !has_two_directions(paragraph) || find_levels(engine, is_right_to_left);
}
