#include <seam/adapters/zstd.h>

#include <zstd.h>

static bool convert(void *user, const uint8_t *data, size_t size, size_t limit,
                    const seam_allocator *allocator, seam_bytes *result, seam_error *error)
{
    (void)user;
    char *bytes = seam_allocate(allocator, limit + 1, 1);
    if (bytes == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    const size_t written = ZSTD_decompress(bytes, limit, data, size);
    if (ZSTD_isError(written)) {
        seam_free(allocator, bytes);
        return seam_error_set(error, SEAM_ERROR_FORMAT, "%s", ZSTD_getErrorName(written));
    }
    bytes[written] = '\0';
    *result = (seam_bytes){bytes, written};
    return true;
}

seam_converter seam_zstd_converter(void)
{
    return (seam_converter){convert};
}
