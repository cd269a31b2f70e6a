// The cells of Tiled's tile layers: whole or in chunks, listed or in base64, and perhaps
// compressed.
#include "assets/bytes.h"
#include "assets/map/reader.h"

typedef struct cell_box {
    int32_t x, y;
    uint32_t width, height;
} cell_box;

/// Fills a box of a layer, row by row.
typedef struct filler {
    seam_map_reader *reader;
    seam_map_layer *layer;
    seam_json at;
    cell_box box;
    uint64_t count;   ///< Given so far, also past the end.
    uint32_t checked; ///< The last id that was looked up.
} filler;

static uint64_t size_of(cell_box box)
{
    return (uint64_t)box.width * box.height;
}

static void put_cell(filler *fill, uint32_t cell)
{
    const seam_map_layer *layer = fill->layer;
    const uint32_t id = cell & SEAM_CELL_ID;
    if (id != 0 && id != fill->checked && !seam_map_file_has_tile(fill->reader->map, id)) {
        seam_document_warn(fill->reader->file, fill->at,
                           "the layer \"%.60s\" has tiles that are in no tileset", layer->name);
    }
    fill->checked = id != 0 ? id : fill->checked;
    if (fill->count < size_of(fill->box)) {
        const uint32_t index = (uint32_t)fill->count;
        const size_t row = (uint32_t)(fill->box.y - layer->top) + index / fill->box.width;
        layer->cells[row * layer->width + (uint32_t)(fill->box.x - layer->left) +
                     index % fill->box.width] = cell;
    }
    fill->count++;
}

// ---- Text ----

static void read_csv(filler *fill, const char *text)
{
    static const char separators[] = ", \t\r\n";
    for (text += strspn(text, separators); *text != '\0'; text += strspn(text, separators)) {
        const char *start = text;
        uint64_t cell = 0;
        for (; *text >= '0' && *text <= '9' && cell <= UINT32_MAX; text++) {
            cell = cell * 10 + (uint32_t)(*text - '0');
        }
        if (text == start || cell > UINT32_MAX) {
            seam_document_fail(fill->reader->file, fill->at, SEAM_ERROR_FORMAT,
                               "cell %u of the layer \"%.60s\" is not the number of a tile",
                               (uint32_t)fill->count + 1, fill->layer->name);
            return;
        }
        put_cell(fill, (uint32_t)cell);
    }
}

// ---- Bytes ----

/// Tiled writes a gzip header with none of its optional parts.
static bool inflate_gzip(byte_span packed, uint8_t *bytes, size_t size)
{
    const size_t header_size = 10;
    return packed.size > header_size && has_text_at(packed, 0, "\x1f\x8b\x08") &&
           packed.data[3] <= 1 &&
           seam_inflate((byte_span){packed.data + header_size, packed.size - header_size}, true,
                        bytes, size);
}

static bool decompress(const seam_asset_file_desc *desc, const char *method, byte_span packed,
                       size_t size, seam_bytes *result, seam_error *cause)
{
    const seam_converter *zstd = &desc->map_decoders.zstd;
    const bool is_gzip = strcmp(method, "gzip") == 0;
    if (strcmp(method, "zstd") == 0) {
        return zstd->convert != NULL
                   ? zstd->convert(zstd->user, packed.data, packed.size, size,
                                   &desc->context.allocator, result, cause)
                   : seam_error_set(cause, SEAM_ERROR_UNAVAILABLE,
                                    "this game has no decoder for Zstandard; build Seam with "
                                    "libzstd, or save the map with zlib");
    }
    if (!is_gzip && strcmp(method, "zlib") != 0) {
        return seam_error_set(cause, SEAM_ERROR_FORMAT,
                              "the compression \"%.40s\" is not supported", method);
    }
    *result = (seam_bytes){seam_allocate(&desc->context.allocator, size + 1, 1), size};
    uint8_t *bytes = (uint8_t *)result->data;
    if (bytes == NULL) {
        return seam_error_set(cause, SEAM_ERROR_MEMORY, "out of memory");
    }
    return (is_gzip ? inflate_gzip(packed, bytes, size)
                    : seam_inflate(packed, false, bytes, size)) ||
           seam_error_set(cause, SEAM_ERROR_FORMAT,
                          "its %s data is damaged, or is not of %zu cells", method, size / 4);
}

static void read_base64(filler *fill, const char *text, const char *compression)
{
    seam_document_reader *file = fill->reader->file;
    const seam_allocator *allocator = &file->desc->context.allocator;
    char *copy = seam_string_copy(allocator, text);
    byte_span bytes = {(const uint8_t *)copy, strlen(text)};
    seam_bytes unpacked = {0};
    seam_error cause;
    seam_error_set(&cause, SEAM_ERROR_MEMORY, "out of memory");
    bool decoded = copy != NULL && seam_base64_decode(&bytes, &cause);
    if (decoded && compression[0] != '\0') {
        decoded = decompress(file->desc, compression, bytes, (size_t)size_of(fill->box) * 4,
                             &unpacked, &cause);
        bytes = (byte_span){(const uint8_t *)unpacked.data, unpacked.size};
    }
    if (!decoded) {
        seam_document_fail(file, fill->at, cause.code, "the layer \"%.60s\": %s", fill->layer->name,
                           cause.message);
    }
    for (size_t at = 0; decoded && at + 4 <= bytes.size; at += 4) {
        put_cell(fill, little_endian(bytes.data + at, 4));
    }
    seam_free(allocator, unpacked.data);
    seam_free(allocator, copy);
}

// ---- Layers and chunks ----

/// `format` names the encoding and the compression of what `fill->at` holds.
static void fill_box(filler *fill, seam_json format)
{
    seam_document_reader *file = fill->reader->file;
    const bool is_xml = seam_document_is_xml(format);
    const char *encoding = seam_document_text(file, format, "encoding", is_xml ? "" : "csv");
    if (strcmp(encoding, "base64") == 0) {
        read_base64(fill, seam_document_text(file, fill->at, is_xml ? "#text" : "data", ""),
                    seam_document_text(file, format, "compression", ""));
    } else if (is_xml && strcmp(encoding, "csv") == 0) {
        read_csv(fill, seam_document_text(file, fill->at, "#text", ""));
    } else if (strcmp(encoding, is_xml ? "" : "csv") == 0) {
        SEAM_FOR_EACH_LISTED (item, fill->at, "data", "tile") {
            put_cell(fill, is_xml
                               ? (uint32_t)seam_document_whole(file, item, "gid", 0, UINT32_MAX)
                               : (uint32_t)seam_document_number(file, item, "data", 0, UINT32_MAX));
        }
    } else {
        seam_document_fail(file, format, SEAM_ERROR_FORMAT,
                           "the encoding \"%.40s\" is not supported", encoding);
    }
    if (fill->count != size_of(fill->box)) {
        seam_document_fail(file, fill->at, SEAM_ERROR_FORMAT,
                           "the layer \"%.60s\" gives %u cells for %u x %u", fill->layer->name,
                           (uint32_t)fill->count, fill->box.width, fill->box.height);
    }
}

static seam_json format_of(seam_json layer)
{
    return seam_document_is_xml(layer) ? seam_document_first(layer, NULL, "data") : layer;
}

static cell_box read_box(seam_document_reader *file, seam_json chunk)
{
    return (cell_box){
        (int32_t)seam_document_whole(file, chunk, "x", -SEAM_FARTHEST_CELL, SEAM_FARTHEST_CELL),
        (int32_t)seam_document_whole(file, chunk, "y", -SEAM_FARTHEST_CELL, SEAM_FARTHEST_CELL),
        (uint32_t)seam_document_whole(file, chunk, "width", 1, SEAM_FARTHEST_CELL),
        (uint32_t)seam_document_whole(file, chunk, "height", 1, SEAM_FARTHEST_CELL)};
}

static void widen(int32_t *start, uint32_t *length, int32_t other_start, uint32_t other_length)
{
    const int32_t end = *start + (int32_t)*length;
    const int32_t other_end = other_start + (int32_t)other_length;
    *start = *length == 0 || other_start < *start ? other_start : *start;
    *length = (uint32_t)((*length == 0 || other_end > end ? other_end : end) - *start);
}

void seam_tiled_measure_chunks(seam_map_reader *reader, seam_json layer)
{
    SEAM_FOR_EACH_LISTED (chunk, format_of(layer), "chunks", "chunk") {
        const cell_box box = read_box(reader->file, chunk);
        widen(&reader->grid.left, &reader->grid.width, box.x, box.width);
        widen(&reader->grid.top, &reader->grid.height, box.y, box.height);
    }
}

static void read_chunks(seam_map_reader *reader, seam_json format, seam_map_layer *layer)
{
    uint64_t filled = 0;
    SEAM_FOR_EACH_LISTED (chunk, format, "chunks", "chunk") {
        filler fill = {reader, layer, chunk, read_box(reader->file, chunk)};
        filled += size_of(fill.box);
        if (filled > (uint64_t)layer->width * layer->height) {
            seam_document_fail(reader->file, chunk, SEAM_ERROR_FORMAT,
                               "chunks of the layer \"%.60s\" overlap", layer->name);
        }
        if (!reader->file->failed) {
            fill_box(&fill, format);
        }
    }
}

void seam_tiled_read_cells(seam_map_reader *reader, seam_json source, seam_map_layer *layer)
{
    const seam_map_layer *grid = &reader->grid;
    const seam_json format = format_of(source);
    layer->cell_size = grid->cell_size;
    layer->left = grid->left;
    layer->top = grid->top;
    layer->width = grid->width;
    layer->height = grid->height;
    // Early versions let a layer have a place and a size of its own.
    if (!reader->is_infinite) {
        const cell_box box = read_box(reader->file, source);
        layer->left = box.x;
        layer->top = box.y;
        layer->width = box.width;
        layer->height = box.height;
    }
    if (!seam_map_add_cells(reader, source, layer)) {
        return;
    }
    if (reader->is_infinite) {
        read_chunks(reader, format, layer);
    } else {
        fill_box(&(filler){reader,
                           layer,
                           seam_json_exists(format) ? format : source,
                           {layer->left, layer->top, layer->width, layer->height}},
                 format);
    }
}
