// Where a line ends. Letters change with their neighbours, so widths cannot be added up: each
// candidate is shaped whole, and a search keeps the candidates few.
#include "assets/font/fonts.h"

/// After this many guesses from widths the search halves its range, which always ends soon.
enum {
    GUESS_COUNT = 4
};

static bool is_space(uint32_t character)
{
    return character == ' ' || character == 0x3000 || (character >= 0x2000 && character <= 0x200b);
}

/// Spaces hang beyond the end of a line.
static uint32_t trim(const seam_wrapping *text, uint32_t start, uint32_t end)
{
    while (end > start && is_space(text->characters[end - 1])) {
        end--;
    }
    return end;
}

static bool can_end_at(const seam_wrapping *text, uint32_t place)
{
    return place == text->length || text->breaks[place] != SEAM_BREAK_NEVER;
}

/// A place to end at that is near `aim`, and between `low` and `high`; `low` when there is none.
static uint32_t place_near(const seam_wrapping *text, float aim, uint32_t low, uint32_t high)
{
    uint32_t first = aim < (float)high ? (uint32_t)aim : high;
    first = first <= low ? low + 1 : first;
    for (uint32_t place = first; place < high; place++) {
        if (can_end_at(text, place)) {
            return place;
        }
    }
    uint32_t place = (first < high ? first : high) - 1;
    while (place > low && !can_end_at(text, place)) {
        place--;
    }
    return place;
}

/// The end of the longest line that fits, whatever its words; `start` when nothing does.
static bool find_longest(const seam_wrapping *text, uint32_t start, uint32_t *longest)
{
    uint32_t low = start;
    uint32_t high = text->length + 1;
    float count = text->limit / text->usual_advance;
    for (uint32_t round = 1;; round++) {
        const uint32_t place = place_near(text, (float)start + count, low, high);
        if (place == low) {
            *longest = low;
            return true;
        }
        const uint32_t end = trim(text, start, place);
        seam_shaped_line line = {0};
        if (end > start && !text->face->adapter->shape(text->face->engine, start, end, &line)) {
            return false;
        }
        if (line.width <= text->limit) {
            low = place;
        } else {
            high = place;
        }
        if (round < GUESS_COUNT && line.width > 0) {
            count = (float)(end - start) * text->limit / line.width;
        } else {
            const uint32_t span = high > text->length ? 2 * (low - start) : high - low;
            count = (float)(low - start) + (float)span / 2;
        }
    }
}

bool seam_wrap_line(const seam_wrapping *text, uint32_t start, uint32_t *end, uint32_t *next)
{
    uint32_t longest = start;
    if (!find_longest(text, start, &longest)) {
        return false;
    }
    uint32_t place = longest;
    while (place > start && place < text->length && text->breaks[place] != SEAM_BREAK_ALLOWED) {
        place--;
    }
    if (place == start) {
        // A word that is too long is cut, and a line that is too short still gets one character.
        place = longest > start ? longest : place_near(text, 0, start, text->length + 1);
    }
    *end = trim(text, start, place);
    while (place < text->length && is_space(text->characters[place])) {
        place++;
    }
    *next = place;
    return true;
}
