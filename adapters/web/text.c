// The browser's own text: web/src/text/port.ts.
#include <seam/adapters/web.h>

SEAM_IMPORT(text, openFace)
void *seam_page_text_open_face(void *self, const uint8_t *bytes, size_t size, seam_error *error);
SEAM_IMPORT(text, closeFace) void seam_page_text_close_face(void *self, void *face);
SEAM_IMPORT(text, measureFace)
bool seam_page_text_measure_face(void *self, void *face, seam_face_metrics *metrics,
                                 seam_error *error);
SEAM_IMPORT(text, begin)
bool seam_page_text_begin(void *self, const seam_paragraph *paragraph, bool *is_right_to_left);
SEAM_IMPORT(text, shape)
bool seam_page_text_shape(void *self, uint32_t start, uint32_t end, seam_shaped_line *line);
SEAM_IMPORT(text, findBreaks) bool seam_page_text_find_breaks(void *self, uint8_t *breaks);
SEAM_IMPORT(text, draw)
bool seam_page_text_draw(void *self, void *face, uint32_t index, float pixels, float shift,
                         seam_glyph_image *image);

/// The page keeps all the state, and one paragraph is set at a time, so engines can share it.
static void *create(const seam_context *context, seam_error *error)
{
    (void)context, (void)error;
    static char engine;
    return &engine;
}

static void destroy(void *self)
{
    (void)self;
}

const seam_text_adapter *seam_web_text_adapter(void)
{
    static const seam_text_adapter adapter = {
        .version = SEAM_TEXT_ADAPTER_VERSION,
        .name = "browser",
        .create = create,
        .destroy = destroy,
        .open_face = seam_page_text_open_face,
        .close_face = seam_page_text_close_face,
        .measure_face = seam_page_text_measure_face,
        .begin = seam_page_text_begin,
        .shape = seam_page_text_shape,
        .find_breaks = seam_page_text_find_breaks,
        .draw = seam_page_text_draw,
    };
    return &adapter;
}
