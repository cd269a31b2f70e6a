// What an engine must do to set text in any script, from any font file. Games never include this
// header.
//
// The library reads the files, wraps and aligns the lines, makes outlines and keeps the images of
// glyphs. An adapter shapes one paragraph at a time, and draws one glyph at a time. Lengths are in
// ems unless they say otherwise, and Y runs down.
#ifndef SEAM_ASSETS_TEXT_ADAPTER_H
#define SEAM_ASSETS_TEXT_ADAPTER_H

#include <seam/math.h>

SEAM_BEGIN_DECLARATIONS

/// Raised whenever a struct or rule in this header changes. Other versions are refused.
#define SEAM_TEXT_ADAPTER_VERSION 1

/// In pixels. A glyph that would be wider or taller is left blank.
#define SEAM_MAX_GLYPH_SIDE 2048

typedef struct seam_face_metrics {
    float ascent, descent; ///< Both are positive.
    float line_height;
} seam_face_metrics;

/// The characters between two newlines. It has no control characters and no surrogates.
typedef struct seam_paragraph {
    const uint32_t *characters;
    uint32_t length;    ///< At least 1.
    void *const *faces; ///< Each character is taken from the first that has it.
    uint32_t face_count;
    /// It is not the first of its text, so the glyphs of those before it may still be drawn.
    bool continues;
} seam_paragraph;

/// Whatever the adapter draws in one piece, which may be as much as a word.
typedef struct seam_glyph {
    uint32_t face;    ///< Its place among the paragraph's.
    uint32_t index;   ///< Below 2^24. With one face, it always stands for the same image.
    seam_vec2 pen;    ///< From the left end of the line's baseline.
    float advance;    ///< About as wide as its image.
    uint32_t missing; ///< A character of it that no face has, or 0.
} seam_glyph;

typedef struct seam_shaped_line {
    const seam_glyph *glyphs;
    uint32_t glyph_count;
    float width;
} seam_shaped_line;

/// What may happen just before a character.
typedef enum seam_text_break {
    SEAM_BREAK_NEVER,     ///< It belongs to the character before it, as an accent does.
    SEAM_BREAK_IF_FORCED, ///< A line ends here only when its first word is too long for it.
    SEAM_BREAK_ALLOWED,
} seam_text_break;

typedef struct seam_glyph_image {
    /// Tightly packed rows, top row first: a byte of coverage for each pixel, or in a coloured
    /// image R, G, B and A, with alpha not multiplied in.
    const uint8_t *pixels;
    uint32_t width, height; ///< 0 when it is blank.
    int32_t left, top;      ///< Where its corner lies from the pen.
    bool is_colored;
} seam_glyph_image;

/// `self` is what `create` returned. A function with an `error`, which is never NULL, fills it when
/// it fails; the others fail only when memory has run out. What a function hands out is the
/// adapter's, and lasts until that function is called again.
typedef struct seam_text_adapter {
    uint32_t version; ///< SEAM_TEXT_ADAPTER_VERSION.
    const char *name;

    void *(*create)(const seam_context *context, seam_error *error);
    /// Every face has been closed.
    void (*destroy)(void *self);

    /// The bytes last until the face is closed. They start as a font file does, and nothing else
    /// about them can be trusted.
    void *(*open_face)(void *self, const uint8_t *bytes, size_t size, seam_error *error);
    void (*close_face)(void *self, void *face);
    /// A face is used only once this has succeeded. After SEAM_ERROR_PENDING it is asked again in
    /// each frame, and after any other failure it is closed.
    bool (*measure_face)(void *self, void *face, seam_face_metrics *metrics, seam_error *error);

    /// Chooses the paragraph that the next two work on. Its arrays last until the next one.
    bool (*begin)(void *self, const seam_paragraph *paragraph, bool *is_right_to_left);
    /// Sets the characters from `start` to just before `end` as one line.
    bool (*shape)(void *self, uint32_t start, uint32_t end, seam_shaped_line *line);
    /// Writes a seam_text_break for each character.
    bool (*find_breaks)(void *self, uint8_t *breaks);

    /// Draws a glyph of the current text, with an em of `pixels`, and `shift` pixels to the right.
    bool (*draw)(void *self, void *face, uint32_t index, float pixels, float shift,
                 seam_glyph_image *image);
} seam_text_adapter;

SEAM_END_DECLARATIONS

#endif
