// A place that is kept from one run of a game to the next.
#include "components/internal.h"
#include "json/internal.h"

static const char *const KEYS[] = {"x", "z", "yaw"};

static bool find_path(const seam_world *world, const char *key, bool writes, seam_bytes *path,
                      seam_error *error)
{
    seam_slot_folder folder = {NULL, SEAM_BOOKMARK_KEY, seam_world_allocator(world)};
    return seam_saves_open(world, writes, &folder.root, error) &&
           seam_slot_path(&folder, key, path, error);
}

static bool parse(const seam_bytes *text, const seam_allocator *allocator,
                  seam_place_payload *place)
{
    seam_json_document document;
    if (!seam_json_parse(&document, text->data, text->size, NULL, allocator, NULL)) {
        return false;
    }
    float numbers[SEAM_COUNT(KEYS)] = {0};
    bool is_whole = seam_json_kind_of(seam_json_root(&document)) == SEAM_JSON_OBJECT;
    for (uint32_t i = 0; is_whole && i < SEAM_COUNT(KEYS); i++) {
        const seam_json value = seam_json_get(seam_json_root(&document), KEYS[i]);
        is_whole = seam_json_kind_of(value) == SEAM_JSON_NUMBER && seam_json_number(value) > -1e9 &&
                   seam_json_number(value) < 1e9;
        numbers[i] = is_whole ? (float)seam_json_number(value) : 0;
    }
    seam_json_release(&document);
    *place = is_whole ? (seam_place_payload){numbers[0], numbers[1], numbers[2], true} : *place;
    return is_whole;
}

bool seam_bookmark_read(const seam_world *world, const char *key, seam_place_payload *place)
{
    const seam_allocator *allocator = seam_world_allocator(world);
    seam_bytes path = {0};
    seam_bytes text = {0};
    seam_error ignored;
    const bool was_read = find_path(world, key, false, &path, &ignored) &&
                          seam_file_read(path.data, allocator, &text, &ignored) &&
                          parse(&text, allocator, place);
    seam_free(allocator, text.data);
    seam_free(allocator, path.data);
    return was_read;
}

bool seam_bookmark_write(const seam_world *world, const char *key, const seam_place_payload *place)
{
    const seam_context *context = seam_world_context(world);
    const float numbers[] = {place->x, place->z, place->yaw};
    seam_json_writer writer = {.text.allocator = context->allocator};
    seam_json_begin_object(&writer);
    for (uint32_t i = 0; i < SEAM_COUNT(KEYS); i++) {
        seam_json_put_key(&writer, KEYS[i]);
        seam_json_put_float(&writer, seam_clamp(numbers[i], -1e9F, 1e9F));
    }
    seam_json_end(&writer);
    seam_bytes text = {0};
    seam_bytes path = {0};
    seam_error error;
    const bool written = seam_json_finish(&writer, &text, &error) &&
                         find_path(world, key, true, &path, &error) &&
                         seam_slot_write(path.data, &text, &error);
    if (!written) {
        seam_log(&context->logger, SEAM_SEVERITY_WARNING, "the place \"%s\" cannot be kept: %s",
                 key, error.message);
    }
    seam_free(&context->allocator, text.data);
    seam_free(&context->allocator, path.data);
    return written;
}
