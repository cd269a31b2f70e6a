// Telling a sound by its container and headers.
#include "assets/bytes.h"
#include "assets/internal.h"
#include "files/internal.h"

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

typedef struct ogg_page {
    byte_span content; ///< With all that follows it. Empty when no whole page is there.
    size_t length;
    uint32_t packets; ///< That end on it.
} ogg_page;

static ogg_page read_ogg_page(byte_span file)
{
    const byte_span lengths = skip(file, OGG_PAGE_HEADER_SIZE);
    const uint32_t count = lengths.size != 0 ? file.data[OGG_PAGE_HEADER_SIZE - 1] : 0;
    ogg_page page = {skip(lengths, count)};
    for (uint32_t i = 0; page.content.size != 0 && i < count; i++) {
        page.length += lengths.data[i];
        page.packets += lengths.data[i] < UINT8_MAX;
    }
    return has_text_at(file, 0, "OggS") && page.length <= page.content.size ? page : (ogg_page){0};
}

static bool has_ogg_packets(byte_span file, uint32_t wanted)
{
    uint32_t packets = 0;
    while (packets < wanted && file.size != 0) {
        const ogg_page page = read_ogg_page(file);
        packets += page.packets;
        file = skip(page.content, page.length);
    }
    return packets >= wanted;
}

/// The first packet names the codec. Vorbis has two more of headers, and the others one.
static bool check_ogg(byte_span file, seam_error *error)
{
    const byte_span packet = read_ogg_page(file).content;
    const bool is_vorbis = has_text_at(packet, 0, "\1vorbis");
    if (!has_ogg_packets(file, is_vorbis ? 3 : 2)) {
        return seam_error_set(error, SEAM_ERROR_FORMAT,
                              "the Ogg sound is truncated or damaged within its headers");
    }
    return is_vorbis || has_text_at(packet, 0, "OpusHead") || has_text_at(packet, 0, "\177FLAC") ||
           seam_error_set(error, SEAM_ERROR_FORMAT,
                          "the Ogg file holds neither Vorbis, Opus nor FLAC");
}

// ---- MP3 and FLAC ----

enum {
    ID3_HEADER_SIZE = 10,
    ID3_HAS_FOOTER = 0x10,
    MP3_HEADER_SIZE = 4,
    /// The smallest frame of layer III: 8 kbit/s at 24 kHz.
    MP3_LEAST_FRAME_SIZE = 24,
    /// The signature, and the STREAMINFO block that must follow it.
    FLAC_HEADER_SIZE = 42,
};

/// What follows the ID3v2 tags, which hold a title or a cover, and the zeros that pad them.
static byte_span skip_tags(byte_span file)
{
    while (has_text_at(file, 0, "ID3") && file.size >= ID3_HEADER_SIZE) {
        size_t length = 0;
        for (uint32_t i = 6; i < ID3_HEADER_SIZE; i++) {
            length = length << 7 | (file.data[i] & 0x7f);
        }
        file = skip(file, length + (file.data[5] & ID3_HAS_FOOTER ? 2 : 1) * ID3_HEADER_SIZE);
        while (file.size != 0 && file.data[0] == 0) {
            file = skip(file, 1);
        }
    }
    return file;
}

/// Eleven bits of sync, then layer III with no reserved version, bit rate or sample rate.
static bool is_mp3_frame(byte_span frame)
{
    return frame.size >= MP3_HEADER_SIZE && frame.data[0] == 0xff &&
           (frame.data[1] & 0xe6) == 0xe2 && (frame.data[1] & 0x18) != 0x08 &&
           (frame.data[2] & 0xf0) != 0xf0 && (frame.data[2] & 0x0c) != 0x0c;
}

static bool check_mp3(byte_span frames, seam_error *error)
{
    return (is_mp3_frame(frames) && frames.size >= MP3_LEAST_FRAME_SIZE) ||
           seam_error_set(error, SEAM_ERROR_FORMAT,
                          "the MP3 sound is truncated or damaged: it starts with no whole frame");
}

static bool check_flac(byte_span file, seam_error *error)
{
    return (file.size > FLAC_HEADER_SIZE && (file.data[4] & 0x7f) == 0) ||
           seam_error_set(error, SEAM_ERROR_FORMAT,
                          "the FLAC sound is truncated or damaged within its headers");
}

// ---- Any of them ----

static bool is_wav(byte_span file)
{
    return has_text_at(file, 0, "RIFF") && has_text_at(file, 8, "WAVE");
}

bool seam_sound_is_recognized(const void *data, size_t size)
{
    const byte_span file = {data, data != NULL ? size : 0};
    return is_wav(file) || has_text_at(file, 0, "OggS") || has_text_at(file, 0, "fLaC") ||
           has_text_at(file, 0, "ID3") || is_mp3_frame(file);
}

bool seam_sound_check(const void *data, size_t size, seam_error *error)
{
    if (!seam_sound_is_recognized(data, size)) {
        return seam_error_set(error, SEAM_ERROR_FORMAT, "%s",
                              size == 0 ? "the sound is empty"
                                        : "the sound is not WAV, Ogg, MP3 or FLAC");
    }
    const byte_span file = {data, size};
    if (is_wav(file)) {
        return check_wav(file, error);
    }
    if (has_text_at(file, 0, "OggS")) {
        return check_ogg(file, error);
    }
    const byte_span rest = skip_tags(file);
    return has_text_at(rest, 0, "fLaC") ? check_flac(rest, error) : check_mp3(rest, error);
}

// ---- Open files ----

/// Most headers fit in this. One with a cover picture may not.
#define FIRST_LOOK_SIZE ((size_t)16 << 10)

/// Checks the first `size` bytes, and passes over the tags among them.
static bool check_start(seam_open_file *file, size_t size, const seam_allocator *allocator,
                        seam_error *error)
{
    uint8_t *start = seam_reallocate(allocator, NULL, size + 1, 1);
    if (start == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory to read the sound");
    }
    const byte_span bytes = {start, seam_open_file_read(file, 0, start, size)};
    const bool is_sound = seam_sound_check(bytes.data, bytes.size, error);
    if (is_sound) {
        seam_open_file_skip(file, bytes.size - skip_tags(bytes).size);
    }
    seam_free(allocator, start);
    return is_sound;
}

bool seam_sound_prepare(seam_open_file *file, const seam_allocator *allocator, seam_error *error)
{
    const size_t whole = seam_open_file_size(file);
    for (size_t size = FIRST_LOOK_SIZE; size < whole; size *= 2) {
        if (check_start(file, size, allocator, error)) {
            return true;
        }
    }
    return check_start(file, whole, allocator, error);
}
