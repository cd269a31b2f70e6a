#include "components/sprite/sprite_files.h"

#include "components/shared.h"

// ---- Images ----

typedef struct texture_key {
    char text[4200];
} texture_key;

static texture_key key_of(const char *location, bool pixelated)
{
    texture_key key;
    (void)snprintf(key.text, sizeof key.text, "%s:%s", pixelated ? "pixelated" : "smooth",
                   location);
    return key;
}

seam_canvas_texture seam_sprite_texture(const seam_world *world, const char *location,
                                        bool pixelated)
{
    seam_canvas *canvas = seam_world_canvas(world);
    const texture_key key = key_of(location != NULL ? location : "", pixelated);
    seam_canvas_texture texture = seam_canvas_texture_find(canvas, key.text);
    if (texture.id != 0) {
        return texture;
    }
    seam_image image;
    const seam_error_code outcome =
        location != NULL ? seam_world_read_image(world, location, &image) : SEAM_ERROR_NOT_FOUND;
    if (outcome != SEAM_OK) {
        // A file that is only late shows nothing meanwhile.
        const seam_placeholder checkers =
            outcome == SEAM_ERROR_PENDING ? (seam_placeholder){0} : seam_placeholder_make();
        return seam_canvas_texture_create(
            canvas, &(seam_canvas_texture_desc){key.text, SEAM_PLACEHOLDER_SIDE,
                                                SEAM_PLACEHOLDER_SIDE, checkers.pixels, true});
    }
    texture = seam_canvas_texture_create(
        canvas,
        &(seam_canvas_texture_desc){key.text, image.width, image.height, image.pixels, pixelated});
    seam_image_release(&image, &seam_world_context(world)->allocator);
    return texture;
}

static void refresh_texture(const seam_world *world, const char *location)
{
    seam_canvas *canvas = seam_world_canvas(world);
    for (uint32_t pixelated = 0; canvas != NULL && pixelated < 2; pixelated++) {
        const seam_canvas_texture texture =
            seam_canvas_texture_find(canvas, key_of(location, pixelated == 1).text);
        seam_image image;
        if (texture.id != 0 && seam_world_read_image(world, location, &image) == SEAM_OK) {
            const seam_canvas_texture_desc desc = {NULL, image.width, image.height, image.pixels,
                                                   pixelated == 1};
            seam_canvas_texture_replace(canvas, texture, &desc);
            seam_image_release(&image, &seam_world_context(world)->allocator);
        }
    }
}

// ---- The sizes of images, which gameplay needs with or without a canvas ----

typedef struct cached_size {
    seam_cached_asset cached;
    seam_atlas_rect area; ///< Empty while the file cannot be read.
} cached_size;

/// It is silent, since drawing the image says what is wrong with it.
static bool load_size(void *world, void *asset)
{
    cached_size *kept = asset;
    const seam_allocator *allocator = seam_world_allocator(world);
    const seam_asset_source source = seam_world_assets(world);
    seam_error error = {0};
    seam_file file;
    seam_image image;
    if (seam_files_read(&source.files, kept->cached.location, allocator, &file, &error)) {
        if (seam_image_decode(file.bytes.data, file.bytes.size, &source.image_decoder, allocator,
                              &image, &error)) {
            kept->area = (seam_atlas_rect){0, 0, image.width, image.height};
            seam_image_release(&image, allocator);
        }
        seam_file_release(&file, allocator);
    }
    return error.code != SEAM_ERROR_MEMORY;
}

static void release_size(void *world, void *asset)
{
    (void)world, (void)asset;
}

// ---- Atlases ----

typedef struct cached_sheet {
    seam_cached_asset cached;
    seam_sheet sheet; ///< Empty while the file cannot be read.
} cached_sheet;

static bool load_sheet(void *world, void *asset)
{
    cached_sheet *kept = asset;
    const seam_asset_file_desc desc =
        seam_world_asset_desc(world, kept->cached.location, SEAM_ASSET_ATLAS);
    seam_sheet sheet;
    seam_error error;
    if (!seam_sheet_read(&desc, &sheet, &error)) {
        seam_world_report_file(world, &error);
        return error.code != SEAM_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < sheet.notes.warning_count; i++) {
        seam_world_report_file(world, &sheet.notes.warnings[i]);
    }
    seam_sheet_release(&kept->sheet);
    kept->sheet = sheet;
    return true;
}

static void release_sheet(void *world, void *asset)
{
    (void)world;
    seam_sheet_release(&((cached_sheet *)asset)->sheet);
}

// ---- The caches ----

typedef struct caches {
    seam_asset_cache sheets, sizes;
} caches;

static const seam_service cache_service = {"Sprite.atlases"};

static bool open_cache(seam_system *system)
{
    static const seam_asset_class sheets = {sizeof(cached_sheet), load_sheet, release_sheet};
    static const seam_asset_class sizes = {sizeof(cached_size), load_size, release_size};
    seam_world *world = seam_system_world(system);
    caches *all = seam_system_state(system);
    *all = (caches){{&sheets, world, seam_world_allocator(world)},
                    {&sizes, world, seam_world_allocator(world)}};
    return seam_service_provide(world, &cache_service, all);
}

static void close_cache(seam_system *system)
{
    caches *all = seam_system_state(system);
    seam_service_provide(seam_system_world(system), &cache_service, NULL);
    seam_asset_cache_release(&all->sheets);
    seam_asset_cache_release(&all->sizes);
}

const seam_system_desc seam_sheet_system = {
    .name = "Sprite.atlases",
    .state_size = sizeof(caches),
    .initialize = open_cache,
    .shutdown = close_cache,
};

seam_atlas_rect seam_sprite_image_area(const seam_world *world, const char *location)
{
    caches *all = !seam_same_text(location, NULL) ? seam_service_get(world, &cache_service) : NULL;
    const cached_size *kept = all != NULL ? seam_asset_cache_take(&all->sizes, location) : NULL;
    return kept != NULL && kept->area.width > 0
               ? kept->area
               : (seam_atlas_rect){0, 0, SEAM_PLACEHOLDER_SIDE, SEAM_PLACEHOLDER_SIDE};
}

const seam_sheet *seam_sprite_sheet(const seam_world *world, const seam_sprite *sprite)
{
    caches *all =
        !seam_same_text(sprite->atlas, NULL) ? seam_service_get(world, &cache_service) : NULL;
    const cached_sheet *kept =
        all != NULL ? seam_asset_cache_take(&all->sheets, sprite->atlas) : NULL;
    return kept != NULL && kept->sheet.frame_count > 0 ? &kept->sheet : NULL;
}

void seam_sprite_files_refresh(const seam_world *world, const char *location)
{
    const caches *all = seam_service_get(world, &cache_service);
    cached_sheet *kept = all != NULL ? seam_asset_cache_find(&all->sheets, location) : NULL;
    cached_size *size = all != NULL ? seam_asset_cache_find(&all->sizes, location) : NULL;
    if (kept != NULL) {
        load_sheet(all->sheets.user, kept);
    }
    if (size != NULL) {
        load_size(all->sizes.user, size);
    }
    // A change of an atlas's image is announced as one of the atlas.
    const bool has_image = kept != NULL && kept->sheet.notes.image_count > 0;
    refresh_texture(world, has_image ? kept->sheet.notes.images[0].location : location);
}

// ---- Checking ----

/// What is wrong with the file has been said of the field that names it.
static void *open_sheet(seam_world *world, const char *location)
{
    const seam_asset_file_desc desc = seam_world_asset_desc(world, location, SEAM_ASSET_ATLAS);
    seam_sheet *sheet = seam_allocate(&desc.context.allocator, 1, sizeof *sheet);
    seam_error ignored;
    if (sheet != NULL && !seam_sheet_read(&desc, sheet, &ignored)) {
        seam_free(&desc.context.allocator, sheet);
        return NULL;
    }
    return sheet;
}

static void close_sheet(void *sheet)
{
    const seam_allocator allocator = ((seam_sheet *)sheet)->notes.arena.allocator;
    seam_sheet_release(sheet);
    seam_free(&allocator, sheet);
}

const seam_sheet *seam_check_sheet(seam_check *check)
{
    const seam_sprite *sprite = seam_check_get(check, &seam_sprite_type);
    return sprite != NULL && !seam_same_text(sprite->atlas, NULL)
               ? seam_check_share(check, sprite->atlas, open_sheet, close_sheet)
               : NULL;
}

void seam_check_notes(seam_check *check, const char *field, const seam_asset_notes *notes)
{
    for (uint32_t i = 0; i < notes->warning_count; i++) {
        const seam_error *warning = &notes->warnings[i];
        seam_check_warn(check, field, "%s:%u: %s", warning->file, warning->line, warning->message);
    }
}
