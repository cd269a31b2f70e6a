#include <seam/adapters/webp.h>

#include <string.h>
#include <webp/decode.h>

/// A damaged header still counts as WebP, so that `decode` can say what is wrong with it.
static bool measure(void *user, const uint8_t *data, size_t size, uint32_t *width, uint32_t *height)
{
    (void)user;
    if (size < 12 || memcmp(data, "RIFF", 4) != 0 || memcmp(data + 8, "WEBP", 4) != 0) {
        return false;
    }
    WebPBitstreamFeatures features;
    const bool is_sound = WebPGetFeatures(data, size, &features) == VP8_STATUS_OK;
    *width = is_sound ? (uint32_t)features.width : 1;
    *height = is_sound ? (uint32_t)features.height : 1;
    return true;
}

static bool report(VP8StatusCode status, size_t size, seam_error *error)
{
    switch (status) {
    case VP8_STATUS_OK:
        return true;
    case VP8_STATUS_OUT_OF_MEMORY:
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a WebP image");
    case VP8_STATUS_NOT_ENOUGH_DATA:
        return seam_error_set(error, SEAM_ERROR_FORMAT,
                              "the WebP image is truncated after %zu bytes", size);
    case VP8_STATUS_UNSUPPORTED_FEATURE:
        return seam_error_set(error, SEAM_ERROR_FORMAT,
                              "the WebP image is animated, or has another unsupported feature");
    default:
        return seam_error_set(error, SEAM_ERROR_FORMAT, "the WebP image is damaged");
    }
}

static bool decode(void *user, const uint8_t *data, size_t size, const seam_image *image,
                   seam_error *error)
{
    (void)user;
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) {
        return seam_error_set(error, SEAM_ERROR_VERSION, "libwebp has an incompatible version");
    }
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){
        .rgba = image->pixels,
        .stride = (int)image->width * 4,
        .size = (size_t)image->width * image->height * 4,
    };
    return report(WebPDecode(data, size, &config), size, error);
}

seam_image_decoder seam_webp_decoder(void)
{
    return (seam_image_decoder){measure, decode, NULL};
}
