// The page's XML and Zstandard: web/src/maps.ts.
#include <seam/adapters/web.h>

/// Each keeps its result for `take`, and says how large that is.
SEAM_IMPORT(maps, readXml)
bool seam_page_maps_read_xml(const uint8_t *data, size_t size, size_t limit, size_t *result_size,
                             seam_error *error);
SEAM_IMPORT(maps, unpackZstd)
bool seam_page_maps_unpack_zstd(const uint8_t *data, size_t size, size_t limit, size_t *result_size,
                                seam_error *error);
/// NULL only drops it.
SEAM_IMPORT(maps, take) void seam_page_maps_take(char *bytes);

static bool take(size_t size, const seam_allocator *allocator, seam_bytes *result,
                 seam_error *error)
{
    char *bytes = seam_allocate(allocator, size + 1, 1);
    seam_page_maps_take(bytes);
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
    return seam_page_maps_read_xml(data, size, limit, &size, error) &&
           take(size, allocator, result, error);
}

static bool unpack_zstd(void *user, const uint8_t *data, size_t size, size_t limit,
                        const seam_allocator *allocator, seam_bytes *result, seam_error *error)
{
    (void)user;
    return seam_page_maps_unpack_zstd(data, size, limit, &size, error) &&
           take(size, allocator, result, error);
}

seam_map_decoders seam_web_map_decoders(void)
{
    return (seam_map_decoders){{read_xml}, {unpack_zstd}};
}
