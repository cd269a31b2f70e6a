#include <seam/adapters/meshopt.h>

#include <meshoptimizer.h>

enum {
    /// What meshoptimizer's decoders return for a header of a format that they do not know.
    UNKNOWN_FORMAT = -1
};

static int decode_stream(const seam_meshopt_view *view, uint8_t *bytes)
{
    if (view->mode == SEAM_MESHOPT_TRIANGLES) {
        return meshopt_decodeIndexBuffer(bytes, view->count, view->stride, view->data, view->size);
    }
    if (view->mode == SEAM_MESHOPT_INDICES) {
        return meshopt_decodeIndexSequence(bytes, view->count, view->stride, view->data,
                                           view->size);
    }
    return meshopt_decodeVertexBuffer(bytes, view->count, view->stride, view->data, view->size);
}

static int undo_filter(const seam_meshopt_view *view, uint8_t *bytes)
{
    static void (*const filters[SEAM_MESHOPT_COLOR + 1])(void *, size_t, size_t) = {
        [SEAM_MESHOPT_OCTAHEDRAL] = meshopt_decodeFilterOct,
        [SEAM_MESHOPT_QUATERNION] = meshopt_decodeFilterQuat,
        [SEAM_MESHOPT_EXPONENTIAL] = meshopt_decodeFilterExp,
#if MESHOPTIMIZER_VERSION >= 1000
        [SEAM_MESHOPT_COLOR] = meshopt_decodeFilterColor,
#endif
    };
    if (filters[view->filter] == NULL) {
        return view->filter == SEAM_MESHOPT_UNFILTERED ? 0 : UNKNOWN_FORMAT;
    }
    filters[view->filter](bytes, view->count, view->stride);
    return 0;
}

static bool decode(void *user, const seam_meshopt_view *view, uint8_t *bytes, seam_error *error)
{
    (void)user;
    int outcome = decode_stream(view, bytes);
    outcome = outcome == 0 ? undo_filter(view, bytes) : outcome;
    if (outcome == UNKNOWN_FORMAT) {
        return seam_error_set(error, SEAM_ERROR_VERSION,
                              "it is newer than meshoptimizer %d.%d, which this build has; pack it "
                              "again with \"gltfpack -i IN -o OUT.glb -c\"",
                              MESHOPTIMIZER_VERSION / 1000, MESHOPTIMIZER_VERSION % 1000 / 10);
    }
    return outcome == 0 || seam_error_set(error, SEAM_ERROR_FORMAT, "it is damaged");
}

seam_meshopt_decoder seam_meshoptimizer_decoder(void)
{
    return (seam_meshopt_decoder){decode};
}
