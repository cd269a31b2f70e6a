// The page's XML, Zstandard, Draco and meshopt: web/src/decoders/imports.ts.
#include <seam/adapters/web.h>

/// Each keeps its result for `take`, and says how large that is.
SEAM_IMPORT(decoders, readXml)
bool seam_page_decoders_read_xml(const uint8_t *data, size_t size, size_t limit,
                                 size_t *result_size, seam_error *error);
SEAM_IMPORT(decoders, unpackZstd)
bool seam_page_decoders_unpack_zstd(const uint8_t *data, size_t size, size_t limit,
                                    size_t *result_size, seam_error *error);
SEAM_IMPORT(decoders, decodeDraco)
bool seam_page_decoders_decode_draco(const uint8_t *data, size_t size, size_t limit,
                                     size_t *result_size, seam_error *error);
/// NULL only drops it.
SEAM_IMPORT(decoders, take) void seam_page_decoders_take(char *bytes);

SEAM_IMPORT(decoders, decodeMeshopt)
bool seam_page_decoders_decode_meshopt(void *user, const seam_meshopt_view *view, uint8_t *bytes,
                                       seam_error *error);

static bool take(size_t size, const seam_allocator *allocator, seam_bytes *result,
                 seam_error *error)
{
    char *bytes = seam_allocate(allocator, size + 1, 1);
    seam_page_decoders_take(bytes);
    if (bytes == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    *result = (seam_bytes){bytes, size};
    return true;
}

static bool read_xml(void *user, const uint8_t *data, size_t size, size_t limit,
                     const seam_allocator *allocator, seam_bytes *result, seam_error *error)
{
    (void)user;
    return seam_page_decoders_read_xml(data, size, limit, &size, error) &&
           take(size, allocator, result, error);
}

static bool unpack_zstd(void *user, const uint8_t *data, size_t size, size_t limit,
                        const seam_allocator *allocator, seam_bytes *result, seam_error *error)
{
    (void)user;
    return seam_page_decoders_unpack_zstd(data, size, limit, &size, error) &&
           take(size, allocator, result, error);
}

seam_map_decoders seam_web_map_decoders(void)
{
    return (seam_map_decoders){{read_xml}, {unpack_zstd}};
}

static bool decode_draco(void *user, const uint8_t *data, size_t size, size_t limit,
                         const seam_allocator *allocator, seam_bytes *result, seam_error *error)
{
    (void)user;
    return seam_page_decoders_decode_draco(data, size, limit, &size, error) &&
           take(size, allocator, result, error);
}

seam_mesh_decoders seam_web_mesh_decoders(void)
{
    return (seam_mesh_decoders){{decode_draco}, {seam_page_decoders_decode_meshopt}};
}
