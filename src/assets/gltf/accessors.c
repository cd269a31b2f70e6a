// Accessors in all their forms, unpacked into plain arrays of floats or of whole numbers.
#include "assets/gltf/reader.h"

#include <math.h>
#include <string.h>

typedef enum component_type {
    BYTE = 5120,
    UNSIGNED_BYTE,
    SHORT,
    UNSIGNED_SHORT,
    UNSIGNED_INT = 5125,
    FLOAT,
} component_type;

/// How the numbers of one element lie in a buffer.
typedef struct element_layout {
    component_type type;
    uint32_t component_size;
    uint32_t rows, columns;
    uint32_t column_size; ///< Each column of a matrix starts at a multiple of four bytes.
    bool normalized;
} element_layout;

/// Elements in a buffer. `first` is NULL on failure.
typedef struct element_run {
    const uint8_t *first;
    uint32_t stride;
} element_run;

/// Where an accessor is unpacked to: one of the two.
typedef struct destination {
    float *floats;
    uint32_t *integers;
} destination;

static bool is_unsigned(component_type type)
{
    return type == UNSIGNED_BYTE || type == UNSIGNED_SHORT || type == UNSIGNED_INT;
}

uint32_t seam_gltf_component_size(uint32_t type)
{
    if (type == UNSIGNED_INT || type == FLOAT) {
        return 4;
    }
    return type < BYTE || type > UNSIGNED_SHORT ? 0 : type <= UNSIGNED_BYTE ? 1 : 2;
}

static element_layout plain_layout(uint32_t type, uint32_t rows)
{
    const uint32_t size = seam_gltf_component_size(type);
    return (element_layout){(component_type)type, size, rows, 1, rows * size, false};
}

static element_layout read_scalar_layout(gltf_reader *reader, seam_json json)
{
    const uint32_t type = seam_gltf_required_whole(reader, json, "componentType");
    if (seam_gltf_component_size(type) == 0) {
        seam_gltf_fail(reader, json, SEAM_ERROR_FORMAT, "glTF 2.0 has no componentType %u", type);
    }
    return plain_layout(type, 1);
}

static element_layout read_layout(gltf_reader *reader, seam_json json)
{
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                         "MAT2",   "MAT3", "MAT4", NULL};
    element_layout layout = read_scalar_layout(reader, json);
    seam_gltf_required(reader, json, "type", SEAM_JSON_STRING);
    const uint32_t shape = seam_gltf_choice(reader, json, "type", shapes);
    const bool is_matrix = shape >= 4;
    layout.rows = is_matrix ? shape - 2 : shape + 1;
    layout.columns = is_matrix ? layout.rows : 1;
    layout.column_size = layout.rows * layout.component_size;
    if (is_matrix) {
        layout.column_size = (layout.column_size + 3) / 4 * 4;
    }
    return layout;
}

static element_run find_elements(gltf_reader *reader, seam_json json, const element_layout *layout,
                                 uint32_t count)
{
    const gltf_view view = seam_gltf_view(reader, json, "bufferView");
    const uint32_t offset = seam_gltf_whole(reader, json, "byteOffset", 0);
    const uint32_t size = layout->columns * layout->column_size;
    const uint32_t stride = view.stride != 0 ? view.stride : size;
    if (stride < size) {
        seam_gltf_fail(reader, json, SEAM_ERROR_FORMAT,
                       "elements of %u bytes overlap at a byteStride of %u", size, stride);
    } else if (count != 0 && (uint64_t)(count - 1) * stride + size + offset > view.bytes.size) {
        seam_gltf_fail(reader, json, SEAM_ERROR_FORMAT,
                       "%u elements do not fit in the %zu bytes of its buffer view", count,
                       view.bytes.size);
    }
    if (reader->failed) {
        return (element_run){0};
    }
    return (element_run){view.bytes.data + (count != 0 ? offset : 0), stride};
}

static float to_float(uint32_t bits, const element_layout *layout)
{
    float number = (float)bits;
    switch (layout->type) {
    case BYTE:
        number = bits < 128 ? number : number - 256;
        return layout->normalized ? fmaxf(number / 127, -1) : number;
    case SHORT:
        number = bits < 32768 ? number : number - 65536;
        return layout->normalized ? fmaxf(number / 32767, -1) : number;
    case UNSIGNED_BYTE:
        return layout->normalized ? number / 255 : number;
    case UNSIGNED_SHORT:
        return layout->normalized ? number / 65535 : number;
    case UNSIGNED_INT:
        return number;
    default:
        memcpy(&number, &bits, sizeof number);
        return number;
    }
}

static void unpack(const uint8_t *element, const element_layout *layout, destination to,
                   uint32_t index)
{
    size_t at = (size_t)index * layout->rows * layout->columns;
    for (uint32_t column = 0; column < layout->columns; column++) {
        const uint8_t *component = element + column * layout->column_size;
        for (uint32_t row = 0; row < layout->rows; row++, at++) {
            const uint32_t bits = little_endian(component, layout->component_size);
            if (to.floats != NULL) {
                to.floats[at] = to_float(bits, layout);
            } else {
                to.integers[at] = bits;
            }
            component += layout->component_size;
        }
    }
}

static void apply_sparse(gltf_reader *reader, seam_json sparse, const element_layout *layout,
                         uint32_t element_count, destination to)
{
    const uint32_t count = seam_gltf_required_whole(reader, sparse, "count");
    const seam_json indices = seam_gltf_required(reader, sparse, "indices", SEAM_JSON_OBJECT);
    const seam_json values = seam_gltf_required(reader, sparse, "values", SEAM_JSON_OBJECT);
    const element_layout index_layout = read_scalar_layout(reader, indices);
    if (!is_unsigned(index_layout.type)) {
        seam_gltf_fail(reader, indices, SEAM_ERROR_FORMAT, "expected unsigned integers");
    } else if (count > element_count) {
        seam_gltf_fail(reader, sparse, SEAM_ERROR_FORMAT, "it replaces %u elements of only %u",
                       count, element_count);
    }
    const element_run places = find_elements(reader, indices, &index_layout, count);
    const element_run elements = find_elements(reader, values, layout, count);
    for (size_t i = 0; i < count && places.first != NULL && elements.first != NULL; i++) {
        const uint32_t index =
            little_endian(places.first + i * places.stride, index_layout.component_size);
        if (index >= element_count) {
            seam_gltf_fail(reader, indices, SEAM_ERROR_FORMAT, "there is no element %u among %u",
                           index, element_count);
            return;
        }
        unpack(elements.first + i * elements.stride, layout, to, index);
    }
}

/// Converters write NaN for what they divided by zero, as a rule in only a few vertices.
static void mend_numbers(gltf_reader *reader, seam_json json, float *floats,
                         gltf_accessor *accessor)
{
    for (size_t i = 0; i < (size_t)accessor->count * accessor->width; i++) {
        if (isfinite(floats[i])) {
            continue;
        }
        if (accessor->was_mended == NULL) {
            seam_gltf_warn(reader, json, SEAM_ERROR_FORMAT,
                           "element %zu is not a finite number; each that is not is left out",
                           i / accessor->width);
            accessor->was_mended = seam_gltf_scratch(reader, accessor->count, sizeof(bool));
        }
        if (accessor->was_mended == NULL) {
            return;
        }
        accessor->was_mended[i / accessor->width] = true;
        floats[i] = 0;
    }
}

static void decode(gltf_reader *reader, seam_json json, bool as_floats, gltf_accessor *accessor)
{
    const gltf_decoded *source = &accessor->source;
    element_layout layout = source->data != NULL
                                ? plain_layout(source->component_type, source->width)
                                : read_layout(reader, json);
    layout.normalized = seam_gltf_flag(reader, json, "normalized");
    const uint32_t count =
        source->data != NULL ? source->count : seam_gltf_required_whole(reader, json, "count");
    const uint32_t width = layout.rows * layout.columns;
    if (width > 1 && count > SEAM_MAX_MESH_VERTICES) {
        seam_gltf_fail(reader, json, SEAM_ERROR_LIMIT,
                       "it has %u elements; the limit is 16 million vertices a mesh", count);
    } else if (!as_floats && !is_unsigned(layout.type)) {
        seam_gltf_fail(reader, json, SEAM_ERROR_FORMAT, "expected unsigned integers");
    }
    // Without a buffer view, all is zero but for what `sparse` replaces.
    element_run elements = {source->data, layout.column_size};
    if (source->data == NULL &&
        seam_json_exists(seam_gltf_optional(reader, json, "bufferView", SEAM_JSON_NUMBER))) {
        elements = find_elements(reader, json, &layout, count);
    }
    destination to = {0};
    if (as_floats) {
        accessor->floats = to.floats = seam_gltf_keep(reader, count, width * sizeof(float));
    } else {
        accessor->integers = to.integers = seam_gltf_scratch(reader, count, width * sizeof count);
    }
    if (to.floats == NULL && to.integers == NULL) {
        return;
    }
    accessor->count = count;
    accessor->width = width;

    for (uint32_t i = 0; i < count && elements.first != NULL; i++) {
        unpack(elements.first + (size_t)i * elements.stride, &layout, to, i);
    }
    const seam_json sparse = seam_gltf_optional(reader, json, "sparse", SEAM_JSON_OBJECT);
    if (seam_json_exists(sparse)) {
        apply_sparse(reader, sparse, &layout, count, to);
    }
    if (to.floats != NULL) {
        mend_numbers(reader, json, to.floats, accessor);
    }
}

static gltf_accessor read_accessor(gltf_reader *reader, seam_json reference, uint32_t width,
                                   bool as_floats)
{
    const uint32_t index = seam_gltf_index(reader, reference, &reader->accessors);
    if (index == SEAM_GLTF_NONE) {
        return (gltf_accessor){0};
    }
    gltf_accessor *accessor = &reader->accessor_values[index];
    if (as_floats ? accessor->floats == NULL : accessor->integers == NULL) {
        decode(reader, reader->accessors.items[index], as_floats, accessor);
    }
    if (width != 0 && accessor->width != width) {
        seam_gltf_fail(reader, reference, SEAM_ERROR_FORMAT,
                       "accessors[%u] has %u numbers in each element, not %u", index,
                       accessor->width, width);
    }
    return reader->failed ? (gltf_accessor){0} : *accessor;
}

gltf_accessor seam_gltf_floats(gltf_reader *reader, seam_json reference, uint32_t width)
{
    return read_accessor(reader, reference, width, true);
}

gltf_accessor seam_gltf_integers(gltf_reader *reader, seam_json reference, uint32_t width)
{
    return read_accessor(reader, reference, width, false);
}
