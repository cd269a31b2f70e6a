// Whether a file is a model, an image, an atlas, a map or a sound that a game could use.
#include "assets/gltf/reader.h"

#include <seam/assets/file.h>

#include <string.h>

// ---- Sounds ----
// A sound is told by its container and headers. Decoding is the audio adapter's work.

static byte_span skip(byte_span bytes, size_t count)
{
    return count < bytes.size ? (byte_span){bytes.data + count, bytes.size - count}
                              : (byte_span){0};
}

// ---- WAV ----

enum {
    RIFF_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    WAV_FORMAT_SIZE = 16,
};

static bool check_wav_format(byte_span format, seam_error *error)
{
    // PCM, Microsoft's ADPCM, floats, A-law, mu-law, IMA's ADPCM, MP3, and the extensible header.
    static const uint16_t encodings[] = {1, 2, 3, 6, 7, 0x11, 0x55, 0xfffe};
    if (format.size < WAV_FORMAT_SIZE || little_endian(format.data + 2, 2) == 0 ||
        little_endian(format.data + 4, 4) == 0) {
        return seam_error_set(error, SEAM_ERROR_FORMAT,
                              "the WAV sound is damaged: it gives no channels or no sample rate");
    }
    const uint32_t encoding = little_endian(format.data, 2);
    for (uint32_t i = 0; i < SEAM_COUNT(encodings); i++) {
        if (encodings[i] == encoding) {
            return true;
        }
    }
    return seam_error_set(
        error, SEAM_ERROR_FORMAT,
        "the WAV sound has the encoding 0x%x, which is not played; save it as PCM", encoding);
}

/// The length of the samples is not held against the file's, since a recorder that streams cannot
/// know it, and players take what there is.
static bool check_wav(byte_span file, seam_error *error)
{
    byte_span format = {0};
    for (byte_span rest = skip(file, RIFF_HEADER_SIZE); rest.size >= CHUNK_HEADER_SIZE;) {
        const uint32_t length = little_endian(rest.data + 4, 4);
        const byte_span content = skip(rest, CHUNK_HEADER_SIZE);
        if (has_text_at(rest, 0, "data")) {
            return check_wav_format(format, error);
        }
        if (has_text_at(rest, 0, "fmt ") && length <= content.size) {
            format = (byte_span){content.data, length};
        }
        rest = skip(skip(content, length), length % 2);
    }
    return seam_error_set(error, SEAM_ERROR_FORMAT,
                          "the WAV sound is truncated: it ends before its samples");
}

// ---- Ogg ----

enum {
    OGG_PAGE_HEADER_SIZE = 27
};

/// The first page holds only the packet that names the codec, so another must follow.
static bool check_ogg(byte_span file, seam_error *error)
{
    const byte_span lengths = skip(file, OGG_PAGE_HEADER_SIZE);
    const uint32_t count = lengths.size != 0 ? file.data[OGG_PAGE_HEADER_SIZE - 1] : 0;
    const byte_span packet = skip(lengths, count);
    size_t length = 0;
    for (uint32_t i = 0; packet.size != 0 && i < count; i++) {
        length += lengths.data[i];
    }
    if (!has_text_at(packet, length, "OggS")) {
        return seam_error_set(error, SEAM_ERROR_FORMAT,
                              "the Ogg sound is truncated or damaged within its headers");
    }
    return has_text_at(packet, 0, "\1vorbis") || has_text_at(packet, 0, "OpusHead") ||
           has_text_at(packet, 0, "\177FLAC") ||
           seam_error_set(error, SEAM_ERROR_FORMAT,
                          "the Ogg file holds neither Vorbis, Opus nor FLAC");
}

// ---- Either ----

/// The audio port takes only WAV and Ogg. Of those, this passes what a desktop or a page decodes.
/// On failure the caller names the file.
static bool check_sound(const void *data, size_t size, seam_error *error)
{
    const byte_span file = {data, size};
    if (has_text_at(file, 0, "RIFF") && has_text_at(file, 8, "WAVE")) {
        return check_wav(file, error);
    }
    if (has_text_at(file, 0, "OggS")) {
        return check_ogg(file, error);
    }
    return seam_error_set(error, SEAM_ERROR_FORMAT, "%s",
                          size == 0 ? "the sound is empty" : "the sound is neither WAV nor Ogg");
}

// ---- Any file ----

static bool check_model(const seam_asset_file_desc *desc, seam_error *error)
{
    const seam_gltf_options options = {&desc->files, &desc->image_decoder, desc->context.allocator,
                                       .needs_all_files = true,
                                       .strict_buffers = desc->strict_buffers};
    seam_gltf model;
    const bool was_read = seam_gltf_read(desc->location, &options, &model, error);
    seam_gltf_release(&model);
    return was_read;
}

static bool check_image(const seam_asset_file_desc *desc, seam_bytes bytes, seam_error *error)
{
    seam_image image;
    const bool decodes = seam_image_decode(bytes.data, bytes.size, &desc->image_decoder,
                                           &desc->context.allocator, &image, error);
    seam_image_release(&image, &desc->context.allocator);
    return decodes;
}

static bool check(const seam_asset_file_desc *desc, seam_error *error);

static bool check_images(const seam_asset_file_desc *desc, const seam_asset_notes *notes,
                         seam_error *error)
{
    seam_asset_file_desc image = *desc;
    image.kind = SEAM_ASSET_IMAGE;
    bool are_right = true;
    for (uint32_t i = 0; are_right && i < notes->image_count; i++) {
        image.location = notes->images[i].location;
        are_right = check(&image, error);
    }
    return are_right;
}

static bool check_atlas(const seam_asset_file_desc *desc, seam_error *error)
{
    seam_sheet sheet;
    const bool is_right =
        seam_sheet_read(desc, &sheet, error) && check_images(desc, &sheet.notes, error);
    seam_sheet_release(&sheet);
    return is_right;
}

static bool check_map(const seam_asset_file_desc *desc, seam_error *error)
{
    seam_map_file map;
    const bool is_right =
        seam_map_file_read(desc, NULL, &map, error) && check_images(desc, &map.notes, error);
    seam_map_file_release(&map);
    return is_right;
}

static bool check(const seam_asset_file_desc *desc, seam_error *error)
{
    if (desc->location == NULL) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "an asset needs a path or URL");
    }
    if (desc->kind == SEAM_ASSET_MODEL) {
        return check_model(desc, error);
    }
    if (desc->kind == SEAM_ASSET_ATLAS) {
        return check_atlas(desc, error);
    }
    if (desc->kind == SEAM_ASSET_MAP) {
        return check_map(desc, error);
    }
    seam_file file;
    if (!seam_files_read(&desc->files, desc->location, &desc->context.allocator, &file, error)) {
        return false;
    }
    bool is_right = true;
    if (desc->kind == SEAM_ASSET_IMAGE) {
        is_right = check_image(desc, file.bytes, error);
    } else if (desc->kind == SEAM_ASSET_SOUND) {
        is_right = check_sound(file.bytes.data, file.bytes.size, error);
    }
    seam_file_release(&file, &desc->context.allocator);
    return is_right || seam_error_locate(error, desc->location, 0, 0);
}

bool seam_asset_file_check(const seam_asset_file_desc *desc, seam_error *error)
{
    const seam_asset_file_desc chosen = desc != NULL ? *desc : (seam_asset_file_desc){0};
    seam_error failure;
    const bool is_right = check(&chosen, &failure);
    if (!is_right) {
        seam_error_deliver(&failure, error, &chosen.context.logger);
    }
    return is_right;
}
