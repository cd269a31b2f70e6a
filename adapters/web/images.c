// The browser's WebP decoder: web/src/images.ts.
#include <seam/adapters/web.h>

SEAM_IMPORT(images, measure)
bool seam_page_images_measure(void *user, const uint8_t *data, size_t size, uint32_t *width,
                              uint32_t *height);
SEAM_IMPORT(images, decode)
bool seam_page_images_decode(void *user, const uint8_t *data, size_t size, const seam_image *image,
                             seam_error *error);

seam_image_decoder seam_web_image_decoder(void)
{
    return (seam_image_decoder){seam_page_images_measure, seam_page_images_decode};
}
