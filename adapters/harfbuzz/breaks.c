// Where a line may end: by Unicode's rules, and in Thai, which has no spaces, by a dictionary.
#include "engine.h"

#include <linebreak.h>
#include <pthread.h>
#include <thai/thwchar.h>

static bool is_thai(uint32_t character)
{
    return character >= 0xe01 && character <= 0xe5b;
}

static bool add_thai_breaks(seam_hb_engine *engine, seam_hb_run run, uint8_t *breaks)
{
    const uint32_t length = run.end - run.start;
    if (!SEAM_HB_RESERVE(engine, scratch, scratch_capacity, length * (sizeof(int) + 1) + 1)) {
        return false;
    }
    int *places = (void *)engine->scratch;
    thchar_t *text = (void *)(places + length);
    for (uint32_t i = 0; i < length; i++) {
        text[i] = th_uni2tis((thwchar_t)engine->paragraph.characters[run.start + i]);
    }
    text[length] = '\0';
    if (engine->thai == NULL) {
        engine->thai = th_brk_new(NULL);
    }
    // Without its dictionary, Thai is cut wherever a line is full.
    const int count =
        engine->thai != NULL ? th_brk_find_breaks(engine->thai, text, places, length) : 0;
    for (int i = 0; i < count; i++) {
        if ((uint32_t)places[i] < length) {
            breaks[run.start + (uint32_t)places[i]] = SEAM_BREAK_ALLOWED;
        }
    }
    return true;
}

/// libunibreak 1.1 aborts on U+FFFF and on the letters of flags, and knows few emoji. Unicode has
/// emoji break as ideographs do.
static utf32_t known_character(uint32_t character)
{
    const utf32_t ideograph = 0x4e00;
    return character == 0xffff || (character >= 0x1f1e6 && character <= 0x1faff) ? ideograph
                                                                                 : character;
}

static bool add_unicode_breaks(seam_hb_engine *engine, uint8_t *breaks)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const uint32_t length = engine->paragraph.length;
    if (!SEAM_HB_RESERVE(engine, scratch, scratch_capacity, length * (sizeof(utf32_t) + 1))) {
        return false;
    }
    pthread_once(&once, init_linebreak);
    utf32_t *text = (void *)engine->scratch;
    char *after = (char *)(text + length);
    for (uint32_t i = 0; i < length; i++) {
        text[i] = known_character(engine->paragraph.characters[i]);
    }
    set_linebreaks_utf32(text, length, NULL, after);
    breaks[0] = SEAM_BREAK_NEVER;
    for (uint32_t i = 1; i < length; i++) {
        const bool is_allowed =
            after[i - 1] == LINEBREAK_ALLOWBREAK || after[i - 1] == LINEBREAK_MUSTBREAK;
        breaks[i] = is_allowed ? SEAM_BREAK_ALLOWED : SEAM_BREAK_IF_FORCED;
    }
    return true;
}

bool seam_hb_find_breaks(void *self, uint8_t *breaks)
{
    seam_hb_engine *engine = self;
    const uint32_t length = engine->paragraph.length;
    bool found = add_unicode_breaks(engine, breaks);
    for (uint32_t start = 0, end = 0; found && start < length; start = ++end) {
        while (end < length && is_thai(engine->paragraph.characters[end])) {
            end++;
        }
        found = end == start || add_thai_breaks(engine, (seam_hb_run){start, end}, breaks);
    }
    for (uint32_t i = 0; i < length; i++) {
        breaks[i] = engine->characters[i].starts_cluster ? breaks[i] : SEAM_BREAK_NEVER;
    }
    return found;
}
