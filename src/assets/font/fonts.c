// Font files: reading them, handing them to the adapter, and choosing those of a text.
#include "assets/font/fonts.h"

#include <string.h>

/// The numbers of faces. That of the plain one is 0.
enum {
    BUILT_IN_FACE = 1,
    FIRST_FILE_FACE,
};

// ---- Faces ----

static void close_face(const seam_fonts *fonts, seam_face *face)
{
    if (face->handle != NULL) {
        face->adapter->close_face(face->engine, face->handle);
    }
    seam_file_release(&face->file, &fonts->desc.context.allocator);
    *face = (seam_face){0};
}

/// A file that is wrong is only missed. One that is right, and does not fit, is a loss.
static void report(const seam_fonts *fonts, const seam_font_record *font, const seam_error *cause)
{
    const seam_diagnostic diagnostic = {
        cause->code == SEAM_ERROR_MEMORY ? SEAM_SEVERITY_ERROR : SEAM_SEVERITY_WARNING,
        font->cached.location != NULL ? font->cached.location : "the built-in font",
        .message = cause->message, .code = cause->code};
    seam_log_diagnostic(&fonts->desc.context.logger, &diagnostic);
}

/// Asks the adapter about a font's next face. Returns whether it has given its answer.
static bool finish_opening(seam_fonts *fonts, seam_font_record *font)
{
    seam_face *next = &font->next;
    seam_error error;
    if (seam_face_measure(next, &error)) {
        close_face(fonts, &font->face);
        font->face = *next;
        *next = (seam_face){0};
    } else if (error.code == SEAM_ERROR_PENDING) {
        return false;
    } else {
        report(fonts, font, &error);
        close_face(fonts, next);
    }
    fonts->opening_count--;
    return true;
}

static bool need_engine(seam_fonts *fonts, seam_error *error)
{
    if (fonts->desc.adapter == NULL) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                              "a font file needs a text adapter, which seam_platform_game() gives");
    }
    if (fonts->engine == NULL) {
        fonts->engine =
            fonts->desc.adapter->create(&fonts->desc.context, seam_adapter_error(error));
    }
    return fonts->engine != NULL;
}

/// `next` holds no more than the file that the bytes are in.
static void start_opening(seam_fonts *fonts, seam_font_record *font, const void *bytes, size_t size,
                          uint32_t number)
{
    const seam_text_adapter *adapter = fonts->desc.adapter;
    seam_error error;
    void *handle = seam_font_is_whole(bytes, size, &error) && need_engine(fonts, &error)
                       ? adapter->open_face(fonts->engine, bytes, size, seam_adapter_error(&error))
                       : NULL;
    if (handle == NULL) {
        report(fonts, font, &error);
        close_face(fonts, &font->next);
        return;
    }
    font->next = (seam_face){adapter, fonts->engine, handle, number, .file = font->next.file};
    fonts->opening_count++;
    finish_opening(fonts, font);
}

static void read_font(seam_fonts *fonts, seam_font_record *font)
{
    fonts->opening_count -= font->next.handle != NULL;
    close_face(fonts, &font->next);
    seam_file file;
    seam_error error;
    const bool was_read = seam_files_read(&fonts->desc.files, font->cached.location,
                                          &fonts->desc.context.allocator, &file, &error);
    font->is_fetching = !was_read && error.code == SEAM_ERROR_PENDING;
    if (was_read) {
        font->next.file = file;
        start_opening(fonts, font, file.bytes.data, file.bytes.size,
                      FIRST_FILE_FACE + seam_handle_slot(font->cached.id));
    } else if (!font->is_fetching) {
        report(fonts, font, &error);
    }
}

uint32_t seam_fonts_poll(seam_fonts *fonts)
{
    for (uint32_t i = 0; fonts->opening_count > 0 && i <= fonts->records.count; i++) {
        seam_font_record *font = i < fonts->records.count
                                     ? (seam_font_record *)fonts->records.assets[i]
                                     : &fonts->built_in;
        fonts->revision += font->next.handle != NULL && finish_opening(fonts, font);
    }
    return fonts->revision;
}

// ---- The built-in font ----

static const uint8_t *built_in_bytes(const seam_fonts *fonts, size_t *size)
{
    *size = fonts->desc.built_in_size;
    return fonts->desc.built_in != NULL ? fonts->desc.built_in : seam_font_default_bytes(size);
}

bool seam_fonts_need_plain(seam_fonts *fonts, seam_error *error)
{
    if (fonts->plain.engine != NULL) {
        return true;
    }
    size_t size = 0;
    const uint8_t *bytes = built_in_bytes(fonts, &size);
    if (bytes == NULL) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                              "this build has no built-in font, so text needs one of the game's");
    }
    return seam_plain_face_open(&fonts->plain, bytes, size, &fonts->desc.context.allocator, error);
}

// ---- Chains ----

static void add_to_chain(seam_face_chain *chain, const seam_font_record *font)
{
    chain->is_waiting |= font->is_fetching || font->next.handle != NULL;
    if (font->face.handle != NULL) {
        chain->faces[chain->count] = &font->face;
        chain->handles[chain->count++] = font->face.handle;
    }
}

bool seam_fonts_choose(seam_fonts *fonts, seam_font font, seam_error *error)
{
    const seam_font_record *own = seam_asset_cache_get(&fonts->records, font.id);
    if (own == NULL && font.id != 0) {
        return seam_error_set(error, SEAM_ERROR_STALE, "the font is not one that was loaded here");
    }
    seam_face_chain *chain = &fonts->chain;
    const seam_parallel_array arrays[] = {{&chain->faces, sizeof(const seam_face *)},
                                          SEAM_PARALLEL(chain->handles)};
    if (!seam_reserve_parallel(arrays, SEAM_COUNT(arrays), &chain->capacity,
                               (size_t)fonts->default_count + 2, &fonts->desc.context.allocator)) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a text");
    }
    chain->count = 0;
    chain->is_waiting = false;
    if (own != NULL) {
        add_to_chain(chain, own);
    }
    for (uint32_t i = 0; i < fonts->default_count; i++) {
        if (fonts->defaults[i] != own) {
            add_to_chain(chain, fonts->defaults[i]);
        }
    }
    return true;
}

void seam_fonts_add_built_in(seam_fonts *fonts)
{
    if (!fonts->has_tried_built_in && fonts->desc.adapter != NULL) {
        size_t size = 0;
        const uint8_t *bytes = built_in_bytes(fonts, &size);
        fonts->has_tried_built_in = true;
        if (bytes != NULL) {
            start_opening(fonts, &fonts->built_in, bytes, size, BUILT_IN_FACE);
        }
    }
    seam_face_chain *chain = &fonts->chain;
    if (chain->count == 0 || chain->faces[chain->count - 1] != &fonts->built_in.face) {
        add_to_chain(chain, &fonts->built_in);
    }
}

// ---- The public functions ----

static bool load_record(void *fonts, void *font)
{
    read_font(fonts, font);
    return true;
}

static void release_record(void *fonts, void *asset)
{
    seam_font_record *font = asset;
    close_face(fonts, &font->face);
    close_face(fonts, &font->next);
}

static bool start(seam_fonts *fonts, seam_error *error)
{
    static const seam_asset_class records = {sizeof(seam_font_record), load_record, release_record};
    fonts->records = (seam_asset_cache){&records, fonts, &fonts->desc.context.allocator};
    return (fonts->desc.adapter == NULL || seam_text_adapter_check(fonts->desc.adapter, error)) &&
           (fonts->desc.built_in == NULL || seam_fonts_need_plain(fonts, error));
}

seam_fonts *seam_fonts_create(const seam_fonts_desc *desc, seam_error *error)
{
    const seam_fonts_desc chosen = desc != NULL ? *desc : (seam_fonts_desc){0};
    seam_error failure;
    seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for fonts");
    seam_fonts *fonts = seam_allocate(&chosen.context.allocator, 1, sizeof *fonts);
    if (fonts != NULL) {
        fonts->desc = chosen;
        if (start(fonts, &failure)) {
            return fonts;
        }
    }
    seam_fonts_destroy(fonts);
    seam_error_deliver(&failure, error, &chosen.context.logger);
    return NULL;
}

void seam_fonts_destroy(seam_fonts *fonts)
{
    if (fonts == NULL) {
        return;
    }
    const seam_allocator allocator = fonts->desc.context.allocator;
    seam_asset_cache_release(&fonts->records);
    release_record(fonts, &fonts->built_in);
    if (fonts->engine != NULL) {
        fonts->desc.adapter->destroy(fonts->engine);
    }
    if (fonts->plain.engine != NULL) {
        fonts->plain.adapter->destroy(fonts->plain.engine);
    }
    seam_index_map_release(&fonts->reported, &allocator);
    const void *const arrays[] = {
        fonts->defaults,          fonts->chain.faces,   fonts->chain.handles, fonts->scratch,
        fonts->layout.characters, fonts->layout.breaks, fonts->layout.glyphs, fonts->layout.lines};
    for (size_t i = 0; i < SEAM_COUNT(arrays); i++) {
        seam_free(&allocator, arrays[i]);
    }
    seam_free(&allocator, fonts);
}

static bool is_empty(const char *location)
{
    return location == NULL || location[0] == '\0';
}

/// NULL after an error, which is logged.
static seam_font_record *take(seam_fonts *fonts, const char *location)
{
    seam_font_record *font = seam_asset_cache_find(&fonts->records, location);
    const bool has_room = fonts->records.count < SEAM_MAX_FONTS;
    if (font == NULL && has_room) {
        font = seam_asset_cache_take(&fonts->records, location);
    }
    if (font == NULL) {
        seam_error error;
        if (has_room) {
            seam_error_set(&error, SEAM_ERROR_MEMORY, "out of memory for a font");
        } else {
            seam_error_set(&error, SEAM_ERROR_LIMIT, "this passes the limit of %d fonts",
                           SEAM_MAX_FONTS);
        }
        seam_error_locate(&error, location, 0, 0);
        seam_log_error(&fonts->desc.context.logger, &error);
    }
    return font;
}

seam_font seam_fonts_load(seam_fonts *fonts, const char *location)
{
    const seam_font_record *font = !is_empty(location) ? take(fonts, location) : NULL;
    return (seam_font){font != NULL ? font->cached.id : 0};
}

bool seam_fonts_set_defaults(seam_fonts *fonts, const char *const *locations, uint32_t count)
{
    const seam_allocator *allocator = &fonts->desc.context.allocator;
    const size_t item_size = sizeof(seam_font_record *);
    seam_font_record **chosen = count > 0 ? seam_allocate(allocator, count, item_size) : NULL;
    if (count > 0 && chosen == NULL) {
        seam_error error;
        seam_error_set(&error, SEAM_ERROR_MEMORY, "out of memory for a list of fonts");
        seam_log_error(&fonts->desc.context.logger, &error);
        return false;
    }
    uint32_t chosen_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (is_empty(locations[i])) {
            continue;
        }
        chosen[chosen_count] = take(fonts, locations[i]);
        if (chosen[chosen_count++] == NULL) {
            seam_free(allocator, chosen);
            return false;
        }
    }
    fonts->revision +=
        chosen_count != fonts->default_count ||
        (chosen_count > 0 && !seam_same_bytes(chosen, fonts->defaults, chosen_count * item_size));
    seam_free(allocator, fonts->defaults);
    fonts->defaults = chosen;
    fonts->default_count = chosen_count;
    return true;
}

void seam_fonts_reload(seam_fonts *fonts, const char *location)
{
    seam_font_record *font = seam_asset_cache_find(&fonts->records, location);
    if (font != NULL) {
        read_font(fonts, font);
        fonts->revision++;
    }
}

uint32_t seam_fonts_revision(const seam_fonts *fonts)
{
    return fonts->revision;
}

const seam_text_adapter *seam_fonts_adapter(const seam_fonts *fonts)
{
    return fonts != NULL ? fonts->desc.adapter : NULL;
}
