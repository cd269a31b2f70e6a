// The fonts of a canvas and a renderer. docs/text.md shows how a scene names them.
//
// A character is taken from the first font that has it: the text's own, then the defaults in their
// order, and last the built-in one. A character that none has gives one warning.
#ifndef SEAM_ASSETS_FONT_H
#define SEAM_ASSETS_FONT_H

#include <seam/assets/text_adapter.h>
#include <seam/files.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_FONTS 4096

// clang-format off
/// Null stands for the defaults alone.
typedef struct seam_font { uint64_t id; } seam_font;
// clang-format on

typedef struct seam_fonts seam_fonts;

typedef struct seam_fonts_desc {
    /// Borrowed. With NULL there is only the built-in font, and letters are set one by one from
    /// left to right, which suits Latin, Greek and Cyrillic.
    const seam_text_adapter *adapter;
    seam_files files;
    seam_context context;
    /// Borrowed: a TrueType file that you trust, in place of the built-in DejaVu Sans.
    const void *built_in;
    size_t built_in_size;
} seam_fonts_desc;

/// Destroy it after each canvas and renderer that was given it.
SEAM_API seam_fonts *seam_fonts_create(const seam_fonts_desc *desc, seam_error *error);
SEAM_API void seam_fonts_destroy(seam_fonts *fonts);

/// The font of a TTF, OTF, WOFF or WOFF2 file, or the first of a collection. Each location is read
/// once, and its handle lasts as long as `fonts`. A file that cannot be used gives a warning, and
/// stands for the defaults until it is reloaded. Null for a location that is NULL or empty, and
/// after a logged error when memory or SEAM_MAX_FONTS has run out.
SEAM_API seam_font seam_fonts_load(seam_fonts *fonts, const char *location);

/// Loads each location, and makes them the defaults. When one gives an error nothing changes.
SEAM_API bool seam_fonts_set_defaults(seam_fonts *fonts, const char *const *locations,
                                      uint32_t count);

/// Reads a file again, if it was loaded. One that is now broken keeps its last letters.
SEAM_API void seam_fonts_reload(seam_fonts *fonts, const char *location);

/// Changes whenever the same text may look different: a font arrived or was reloaded, or the
/// defaults changed. Text that is already shown follows by itself.
SEAM_API uint32_t seam_fonts_revision(const seam_fonts *fonts);

SEAM_END_DECLARATIONS

#endif
