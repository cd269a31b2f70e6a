// The JSON that Aseprite and TexturePacker write beside a sheet, as a hash or as an array.
#include "assets/document/document.h"

enum {
    MOST_CLIP_FRAMES = 1000000, ///< Of all the clips of a sheet, with their repeats written out.
    LONGEST_MILLISECONDS = 1000000000,
};

typedef struct sheet_reader {
    seam_document_reader *file;
    seam_sheet *sheet;
    uint64_t clip_frames;
} sheet_reader;

// ---- Frames ----

static uint32_t read_texels(seam_document_reader *file, seam_json object, const char *key)
{
    return (uint32_t)seam_document_whole(file, object, key, 0, SEAM_MAX_IMAGE_SIDE);
}

static seam_vec2 read_pair(seam_document_reader *file, seam_json object, const char *first,
                           const char *second, seam_vec2 fallback)
{
    return (seam_vec2){seam_document_float(file, object, first, fallback.x),
                       seam_document_float(file, object, second, fallback.y)};
}

/// The width and height of "frame" are those of the upright frame, also when it is rotated.
static seam_sheet_frame read_frame(seam_document_reader *file, seam_json entry)
{
    const seam_json box = seam_json_get(entry, "frame");
    if (seam_json_kind_of(box) != SEAM_JSON_OBJECT) {
        seam_document_fail(file, entry, SEAM_ERROR_FORMAT,
                           "a frame needs a \"frame\" with x, y, w and h");
    }
    if (seam_json_exists(seam_json_get(entry, "vertices"))) {
        seam_document_warn(file, entry,
                           "polygons are not supported, and frames are drawn as rectangles; "
                           "pack with the trim mode \"Trim\"");
    }
    const uint32_t width = read_texels(file, box, "w");
    const uint32_t height = read_texels(file, box, "h");
    const bool is_rotated = seam_document_bool(file, entry, "rotated", false);
    const seam_json anchor = seam_json_get(entry, "anchor");
    return (seam_sheet_frame){
        .area = {read_texels(file, box, "x"), read_texels(file, box, "y"),
                 is_rotated ? height : width, is_rotated ? width : height},
        .is_rotated = is_rotated,
        .size = read_pair(file, seam_json_get(entry, "sourceSize"), "w", "h",
                          (seam_vec2){(float)width, (float)height}),
        .offset =
            read_pair(file, seam_json_get(entry, "spriteSourceSize"), "x", "y", (seam_vec2){0}),
        .pivot = read_pair(file, seam_json_exists(anchor) ? anchor : seam_json_get(entry, "pivot"),
                           "x", "y", (seam_vec2){0.5F, 0.5F}),
        .seconds =
            (float)seam_document_whole(file, entry, "duration", 0, LONGEST_MILLISECONDS) / 1000,
    };
}

static void read_frames(const sheet_reader *reader, seam_json frames)
{
    seam_document_reader *file = reader->file;
    seam_sheet *sheet = reader->sheet;
    sheet->frames = seam_document_take(file, seam_json_count(frames), sizeof *sheet->frames);
    for (seam_json entry = seam_json_first(frames); seam_json_exists(entry) && !file->failed;
         entry = seam_json_next(entry)) {
        seam_sheet_frame *frame = &sheet->frames[sheet->frame_count++];
        *frame = read_frame(file, entry);
        frame->name =
            seam_document_copy(file, seam_json_kind_of(frames) == SEAM_JSON_OBJECT
                                         ? seam_json_key(entry)
                                         : seam_document_text(file, entry, "filename", ""));
        if (!seam_index_map_put(&sheet->frame_numbers, seam_text_key(frame->name),
                                sheet->frame_count, &sheet->notes.arena.allocator)) {
            seam_document_out_of_memory(file);
        }
    }
}

// ---- Clips ----

static seam_sheet_clip *add_clip(sheet_reader *reader, seam_json at, const char *name,
                                 uint64_t count)
{
    reader->clip_frames += count;
    if (reader->clip_frames > MOST_CLIP_FRAMES) {
        seam_document_fail(reader->file, at, SEAM_ERROR_LIMIT,
                           "the clips pass the limit of %d frames in all", MOST_CLIP_FRAMES);
    }
    const seam_sheet_clip made = {seam_document_copy(reader->file, name),
                                  seam_document_take(reader->file, count, sizeof *made.frames),
                                  (uint32_t)count, true};
    seam_sheet_clip *clip =
        SEAM_APPEND(reader->file, reader->sheet->clips, reader->sheet->clip_count);
    if (clip != NULL) {
        *clip = made;
    }
    return clip;
}

/// Aseprite counts each way of a ping-pong as one repeat, and shows the frame at a turn once.
static void read_tag(sheet_reader *reader, seam_json tag)
{
    seam_document_reader *file = reader->file;
    const int64_t last = (int64_t)reader->sheet->frame_count - 1;
    const int64_t from = seam_document_whole(file, tag, "from", 0, last);
    const int64_t to = seam_document_whole(file, tag, "to", from, last);
    const int64_t span = to - from;
    const int64_t repeats = seam_document_whole(file, tag, "repeat", 0, UINT16_MAX);
    const char *direction = seam_document_text(file, tag, "direction", "forward");
    const bool reverses = strstr(direction, "reverse") != NULL;
    const bool turns = strstr(direction, "pingpong") != NULL && span > 0;
    const int64_t period = turns ? 2 * span : span + 1;
    const int64_t repeated = turns ? repeats * span + 1 : repeats * period;
    seam_sheet_clip *clip = add_clip(reader, tag, seam_document_text(file, tag, "name", ""),
                                     (uint64_t)(repeats > 0 ? repeated : period));
    for (uint32_t i = 0; clip != NULL && i < clip->frame_count; i++) {
        const int64_t step = i % period <= span ? i % period : period - i % period;
        clip->frames[i] = (int32_t)(from + (reverses ? span - step : step));
        clip->loops = repeats == 0;
    }
}

/// TexturePacker lists the names of a clip's frames.
static void read_animation(sheet_reader *reader, seam_json names)
{
    seam_sheet_clip *clip =
        seam_json_count(names) > 0
            ? add_clip(reader, names, seam_json_key(names), seam_json_count(names))
            : NULL;
    uint32_t count = 0;
    for (seam_json name = seam_json_first(names); clip != NULL && seam_json_exists(name);
         name = seam_json_next(name)) {
        const seam_sheet_frame *frame =
            seam_json_kind_of(name) == SEAM_JSON_STRING
                ? seam_sheet_find_frame(reader->sheet, seam_json_string(name))
                : NULL;
        if (frame == NULL) {
            seam_document_fail(reader->file, name, SEAM_ERROR_FORMAT, "no frame has this name");
            return;
        }
        clip->frames[count++] = (int32_t)(frame - reader->sheet->frames);
    }
}

// ---- The sheet ----

/// Some versions of Aseprite write the image's whole path on the artist's machine.
static const char *portable_name(const char *path)
{
    const bool has_drive = path[0] != '\0' && path[1] == ':';
    const char *name = path;
    for (const char *next = path; (has_drive || path[0] == '/') && *next != '\0'; next++) {
        name = *next == '/' || *next == '\\' ? next + 1 : name;
    }
    return name;
}

static void read_sheet(sheet_reader *reader, seam_json root)
{
    seam_document_reader *file = reader->file;
    const seam_json meta = seam_json_get(root, "meta");
    const seam_json frames = seam_json_get(root, "frames");
    const char *image = seam_document_text(file, meta, "image", "");
    if (seam_json_count(frames) == 0 || image[0] == '\0') {
        seam_document_fail(
            file, root, SEAM_ERROR_FORMAT,
            "an atlas needs \"frames\", and an \"image\" in its \"meta\"; export it from "
            "Aseprite or TexturePacker as a JSON hash or array");
        return;
    }
    seam_document_image(file, meta, portable_name(image));
    if (seam_json_count(seam_json_get(meta, "related_multi_packs")) > 0) {
        seam_document_warn(
            file, meta,
            "the other sheets of a multipack are not read; give each as an atlas of its own");
    }
    read_frames(reader, frames);
    const seam_json animations = seam_json_get(root, "animations");
    if (!file->failed && seam_json_kind_of(animations) == SEAM_JSON_OBJECT) {
        SEAM_FOR_EACH_JSON (names, animations) {
            read_animation(reader, names);
        }
    }
    SEAM_FOR_EACH_JSON (tag, seam_json_get(meta, "frameTags")) {
        read_tag(reader, tag);
    }
}

void seam_sheet_read_with(seam_document_reader *reader, seam_sheet *sheet)
{
    *sheet = (seam_sheet){0};
    reader->notes = &sheet->notes;
    read_sheet(&(sheet_reader){reader, sheet}, seam_document_begin(reader));
    if (!seam_document_end(reader)) {
        seam_sheet_release(sheet);
    }
}

bool seam_sheet_read(const seam_asset_file_desc *desc, seam_sheet *sheet, seam_error *error)
{
    seam_document_reader reader = {desc, .error = error};
    seam_sheet_read_with(&reader, sheet);
    return !reader.failed;
}

void seam_sheet_release(seam_sheet *sheet)
{
    seam_index_map_release(&sheet->frame_numbers, &sheet->notes.arena.allocator);
    seam_arena_release(&sheet->notes.arena);
    *sheet = (seam_sheet){0};
}

const seam_sheet_frame *seam_sheet_find_frame(const seam_sheet *sheet, const char *name)
{
    const uint32_t number = seam_index_map_get(&sheet->frame_numbers, seam_text_key(name));
    return number != 0 ? &sheet->frames[number - 1] : NULL;
}

const seam_sheet_clip *seam_sheet_find_clip(const seam_sheet *sheet, const char *name)
{
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        if (strcmp(sheet->clips[i].name, name) == 0) {
            return &sheet->clips[i];
        }
    }
    return NULL;
}
