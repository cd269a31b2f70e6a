// Geometries as vertex arrays.
#include "gl/device.h"

/// One array of a geometry's vertices. It may be NULL.
typedef struct vertex_array {
    GLuint attribute;
    GLint floats;
    const void *items;
} vertex_array;

enum {
    ARRAYS_PER_BUFFER = 3
};

/// The arrays that lie end to end in one buffer.
typedef struct vertex_arrays {
    vertex_array each[ARRAYS_PER_BUFFER];
} vertex_arrays;

static vertex_arrays places_of(const seam_vertex_data *data)
{
    return (vertex_arrays){{
        {ATTRIBUTE_POSITION, 3, data->positions},
        {ATTRIBUTE_NORMAL, 3, data->normals},
        {ATTRIBUTE_TANGENT, 4, data->tangents},
    }};
}

static vertex_arrays looks_of(const seam_geometry_data *data)
{
    return (vertex_arrays){{
        {ATTRIBUTE_FIRST_UV, 2, data->uvs[0]},
        {ATTRIBUTE_SECOND_UV, 2, data->uvs[1]},
        {ATTRIBUTE_VERTEX_COLOR, 4, data->colors},
    }};
}

/// Where an array starts in its buffer; for ARRAYS_PER_BUFFER, the size of the whole.
static size_t offset_of(const vertex_arrays *arrays, uint32_t index, uint32_t vertex_count)
{
    size_t floats = 0;
    for (uint32_t i = 0; i < index; i++) {
        floats += arrays->each[i].items != NULL ? arrays->each[i].floats : 0;
    }
    return floats * sizeof(float) * vertex_count;
}

/// Gives the buffer new storage, so that the driver need not wait for a frame that reads the old.
static void fill(GLuint buffer, const vertex_arrays *arrays, uint32_t vertex_count, GLenum usage)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)offset_of(arrays, ARRAYS_PER_BUFFER, vertex_count),
                 NULL, usage);
    for (uint32_t i = 0; i < ARRAYS_PER_BUFFER; i++) {
        const size_t start = offset_of(arrays, i, vertex_count);
        const size_t size = offset_of(arrays, i + 1, vertex_count) - start;
        if (size > 0) {
            glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)start, (GLsizeiptr)size,
                            arrays->each[i].items);
        }
    }
}

/// Feeds an attribute with floats from the bound buffer, starting `offset` bytes in.
static void point_attribute(GLuint attribute, GLint floats, GLsizei stride, size_t offset)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    glVertexAttribPointer(attribute, floats, GL_FLOAT, GL_FALSE, stride, (const void *)offset);
}

/// Returns 0 when there is nothing to hold.
static GLuint create_vertices(vertex_arrays arrays, uint32_t vertex_count, GLenum usage)
{
    GLuint buffer = 0;
    if (offset_of(&arrays, ARRAYS_PER_BUFFER, vertex_count) == 0) {
        return buffer;
    }
    glGenBuffers(1, &buffer);
    fill(buffer, &arrays, vertex_count, usage);
    for (uint32_t i = 0; i < ARRAYS_PER_BUFFER; i++) {
        const vertex_array *array = &arrays.each[i];
        if (array->items != NULL) {
            glEnableVertexAttribArray(array->attribute);
            point_attribute(array->attribute, array->floats, 0,
                            offset_of(&arrays, i, vertex_count));
        }
    }
    return buffer;
}

static gl_geometry create_geometry(const seam_geometry_data *data)
{
    static const GLenum mode_of[] = {
        [SEAM_TOPOLOGY_TRIANGLES] = GL_TRIANGLES,
        [SEAM_TOPOLOGY_LINES] = GL_LINES,
        [SEAM_TOPOLOGY_POINTS] = GL_POINTS,
    };
    gl_geometry geometry = {
        .mode = mode_of[data->topology],
        .vertex_count = data->vertex_count,
        .index_count = data->index_count,
        .features = (data->uvs[0] != NULL ? FEATURE_HAS_FIRST_UVS : 0) |
                    (data->uvs[1] != NULL ? FEATURE_HAS_SECOND_UVS : 0) |
                    (data->colors != NULL ? FEATURE_VERTEX_COLORS : 0),
        .has_tangents = data->tangents != NULL,
    };
    glGenVertexArrays(1, &geometry.vertex_array);
    glBindVertexArray(geometry.vertex_array);
    geometry.indices = seam_gl_create_buffer(GL_ELEMENT_ARRAY_BUFFER,
                                             data->index_count * sizeof(uint32_t), data->indices);
    const seam_vertex_data places = {data->positions, data->normals, data->tangents};
    geometry.places = create_vertices(places_of(&places), data->vertex_count,
                                      data->changes_often ? GL_STREAM_DRAW : GL_STATIC_DRAW);
    geometry.looks = create_vertices(looks_of(data), data->vertex_count, GL_STATIC_DRAW);
    for (GLuint attribute = ATTRIBUTE_UV_WINDOW; attribute < ATTRIBUTE_COUNT; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
    glBindVertexArray(0);
    return geometry;
}

void seam_gl_delete_geometry(gl_geometry *geometry)
{
    const GLuint buffers[] = {geometry->places, geometry->looks, geometry->indices};
    glDeleteVertexArrays(1, &geometry->vertex_array);
    glDeleteBuffers(SEAM_COUNT(buffers), buffers);
    *geometry = (gl_geometry){0};
}

bool seam_gl_set_geometry(gl_device *device, seam_resource id, const seam_geometry_data *data,
                          seam_error *error)
{
    if (!seam_gl_make_place(device, &device->geometries, &device->geometry_capacity, id,
                            sizeof(gl_geometry), error)) {
        return false;
    }
    gl_geometry geometry = create_geometry(data);
    if (!seam_gl_check("make a geometry", error)) {
        seam_gl_delete_geometry(&geometry);
        return false;
    }
    seam_gl_delete_geometry(&device->geometries[id]);
    device->geometries[id] = geometry;
    return true;
}

/// This runs for each skinned part in each frame, and asking for errors makes a threaded driver
/// catch up. OpenGL keeps an error until it is asked, so the frame's own check finds any.
void seam_gl_move_vertices(const gl_geometry *geometry, const seam_vertex_data *data)
{
    if (geometry->vertex_count > 0) {
        const vertex_arrays places = places_of(data);
        fill(geometry->places, &places, geometry->vertex_count, GL_STREAM_DRAW);
    }
}

static void point_if(bool is_read, GLuint attribute, GLuint buffer, size_t first)
{
    if (is_read) {
        glEnableVertexAttribArray(attribute);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        point_attribute(attribute, 4, 0, first * sizeof(seam_vec4));
    } else {
        glDisableVertexAttribArray(attribute);
    }
}

/// OpenGL 3.3 draws instances from 0, so the attributes are moved to the batch's first.
static void point_at_instances(const gl_device *device, gl_instance_source source)
{
    const size_t first = source.first;
    glBindBuffer(GL_ARRAY_BUFFER, device->instance_matrices);
    for (GLuint column = 0; column < 4; column++) {
        point_attribute(ATTRIBUTE_MATRIX + column, 3, sizeof(seam_mat4),
                        first * sizeof(seam_mat4) + column * sizeof(seam_vec4));
    }
    glBindBuffer(GL_ARRAY_BUFFER, device->instance_colors);
    point_attribute(ATTRIBUTE_INSTANCE_COLOR, 4, 0, first * sizeof(seam_rgba));
    point_if(source.has_windows, ATTRIBUTE_UV_WINDOW, device->instance_windows, first);
    point_if(source.has_shader, ATTRIBUTE_SHADER_INSTANCE, device->shader_instances, first);
}

void seam_gl_draw_geometry(gl_device *device, const seam_batch *batch)
{
    gl_geometry *geometry = &device->geometries[batch->geometry];
    const gl_instance_source old = geometry->instances;
    const gl_instance_source wanted = {batch->first_instance,
                                       (batch->flags & SEAM_BATCH_UV_WINDOWS) != 0,
                                       device->materials[batch->material].key.shader != 0, true};
    glBindVertexArray(geometry->vertex_array);
    if (!old.is_set || old.first != wanted.first || old.has_windows != wanted.has_windows ||
        old.has_shader != wanted.has_shader) {
        point_at_instances(device, wanted);
        geometry->instances = wanted;
    }
    glDrawElementsInstanced(geometry->mode, (GLsizei)geometry->index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)batch->instance_count);
}
