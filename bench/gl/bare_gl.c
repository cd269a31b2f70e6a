#include "bare_gl.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <stdlib.h>

struct bench_bare_gl {
    EGLDisplay display;
    EGLContext context;
    bench_scene cubes;
    seam_mat4 *matrices; ///< The floor's is last.
    GLsizei width, height, map_size;
    GLuint picture, shadow_map, lit, casting;
};

static const char vertex_source[] =
    "#version 330\n"
    "layout(location = 0) in vec3 position; layout(location = 1) in vec3 normal;"
    "layout(location = 2) in vec3 tint; layout(location = 3) in mat4 model;"
    "uniform mat4 to_clip; out vec3 place, facing; flat out vec3 color;"
    "void main() {"
    "    place = (model * vec4(position, 1)).xyz; facing = mat3(model) * normal; color = tint;"
    "    gl_Position = to_clip * vec4(place, 1);"
    "}";

static const char lit_source[] =
    "#version 330\n"
    "in vec3 place, facing; flat in vec3 color; out vec4 pixel;"
    "uniform sampler2DShadow map; uniform mat4 to_map;"
    "uniform vec3 eye, to_sun, sun, glint, sky, ground, shadow; uniform float half_texel;"
    "float tap(vec3 at, float x, float y) { return textureLod(map, at + vec3(x, y, 0) * "
    "half_texel, 0); }"
    "void main() {"
    "    vec3 n = normalize(facing);"
    "    vec3 at = (to_map * vec4(place + n * shadow.x, 1)).xyz * 0.5 + 0.5;"
    "    at.z = min(at.z, 1) - shadow.y;"
    "    float lit = mix(shadow.z, 1, (tap(at, -1, -1) + tap(at, 1, -1) + tap(at, -1, 1) + tap(at, "
    "1, 1)) / 4);"
    "    float slant = dot(n, to_sun);"
    "    float aim = max(dot(n, normalize(to_sun + normalize(eye - place))), 0);"
    "    vec3 light = mix(ground, sky, n.y * 0.5 + 0.5) + sun * lit * max(slant, 0);"
    "    pixel = vec4(min(light * color, 1) + glint * lit * pow(aim, 64) * clamp(8 * slant, 0, 1), "
    "1);"
    "}";

// ---- Setting up ----

static bool open_context(bench_bare_gl *gl)
{
    static const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE};
    gl->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(gl->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    gl->context = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    return gl->context != EGL_NO_CONTEXT &&
           eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context);
}

static GLuint make_program(const char *fragment_source, const seam_mat4 *to_clip)
{
    const char *const sources[] = {vertex_source, fragment_source};
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE, to_clip->m);
    return program;
}

static void make_programs(bench_bare_gl *gl, const seam_frame *frame)
{
    const seam_frame_shadow *shadow = &frame->shadow;
    const seam_frame_light *sun = &frame->lights[shadow->light];
    const seam_frame_light *sky = &frame->lights[1 - shadow->light];
    const seam_mat4 to_map = seam_mat4_multiply(&shadow->projection, &shadow->view);
    const seam_mat4 to_clip = seam_mat4_multiply(&frame->camera.projection, &frame->camera.view);
    gl->casting = make_program("#version 330\nvoid main() {}", &to_map);
    gl->lit = make_program(lit_source, &to_clip);
    const struct {
        const char *name;
        const void *value;
    } vectors[] = {
        {"eye", &frame->camera.eye},
        {"to_sun", &sun->to_light},
        {"sun", &sun->diffuse},
        {"glint", &sun->specular},
        {"sky", &sky->diffuse},
        {"ground", &sky->ground},
        {"shadow", &(seam_vec3){shadow->normal_offset, shadow->depth_bias, shadow->kept_light}}};
    for (uint32_t i = 0; i < SEAM_COUNT(vectors); i++) {
        glUniform3fv(glGetUniformLocation(gl->lit, vectors[i].name), 1, vectors[i].value);
    }
    glUniformMatrix4fv(glGetUniformLocation(gl->lit, "to_map"), 1, GL_FALSE, to_map.m);
    glUniform1f(glGetUniformLocation(gl->lit, "half_texel"), 0.5F / (float)gl->map_size);
}

static void attach_texture(GLenum attachment, GLsizei width, GLsizei height)
{
    const bool is_depth = attachment == GL_DEPTH_ATTACHMENT;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, is_depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, width, height, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
}

static void make_targets(bench_bare_gl *gl)
{
    glGenFramebuffers(1, &gl->picture);
    glBindFramebuffer(GL_FRAMEBUFFER, gl->picture);
    attach_texture(GL_COLOR_ATTACHMENT0, gl->width, gl->height);
    attach_texture(GL_DEPTH_ATTACHMENT, gl->width, gl->height);
    glGenFramebuffers(1, &gl->shadow_map);
    glBindFramebuffer(GL_FRAMEBUFFER, gl->shadow_map);
    attach_texture(GL_DEPTH_ATTACHMENT, gl->map_size, gl->map_size);
    glDrawBuffer(GL_NONE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void make_buffer(GLenum kind, const void *data, size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(kind, buffer);
    glBufferData(kind, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

static void feed(GLuint location, GLint floats, size_t stride, size_t offset, GLuint divisor)
{
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const void *start = (const void *)offset;
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, start);
    glVertexAttribDivisor(location, divisor);
}

static void make_cube(void)
{
    float vertices[24][6] = {{0}};
    uint16_t indices[36];
    for (int vertex = 0; vertex < 24; vertex++) {
        const int axis = vertex / 8;
        const float side = vertex / 4 % 2 == 0 ? 1 : -1;
        vertices[vertex][axis] = side / 2;
        vertices[vertex][(axis + 1) % 3] = (vertex & 1 ? side : -side) / 2;
        vertices[vertex][(axis + 2) % 3] = vertex & 2 ? 0.5F : -0.5F;
        vertices[vertex][3 + axis] = side;
    }
    for (int i = 0; i < 36; i++) {
        static const int quad[] = {0, 1, 2, 1, 3, 2};
        indices[i] = (uint16_t)(i / 6 * 4 + quad[i % 6]);
    }
    GLuint layout = 0;
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices);
    make_buffer(GL_ARRAY_BUFFER, vertices, sizeof vertices);
    feed(0, 3, sizeof vertices[0], 0, 0);
    feed(1, 3, sizeof vertices[0], 3 * sizeof(float), 0);
}

static void make_instances(bench_bare_gl *gl, seam_rgb *colors)
{
    const uint32_t count = gl->cubes.count;
    const float floor_side = BENCH_FIELD_SIDE * 1.25F;
    seam_random random = {1};
    for (uint32_t i = 0; i < count; i++) {
        colors[i] = bench_scene_place(&gl->cubes, i, &random);
    }
    colors[count] = (seam_rgb){0.7F, 0.7F, 0.66F};
    gl->matrices[count] = seam_mat4_from_transform(
        &(seam_transform){{0, -0.005F, 0}, seam_quat_identity(), {floor_side, 0.01F, floor_side}});
    make_buffer(GL_ARRAY_BUFFER, colors, (count + 1) * sizeof *colors);
    feed(2, 3, sizeof *colors, 0, 1);
    make_buffer(GL_ARRAY_BUFFER, NULL, 0);
    for (GLuint column = 0; column < 4; column++) {
        feed(3 + column, 4, sizeof(seam_mat4), column * sizeof(seam_vec4), 1);
    }
}

bench_bare_gl *bench_bare_gl_create(const bench_scene *cubes, const seam_frame *frame,
                                    const bench_picture *picture)
{
    bench_bare_gl *gl = calloc(1, sizeof *gl);
    seam_rgb *colors = calloc(cubes->count + 1, sizeof *colors);
    seam_mat4 *matrices = calloc(cubes->count + 1, sizeof *matrices);
    if (gl == NULL || colors == NULL || matrices == NULL || !open_context(gl)) {
        free(gl);
        free(colors);
        free(matrices);
        return NULL;
    }
    *gl = (bench_bare_gl){gl->display,
                          gl->context,
                          *cubes,
                          matrices,
                          (GLsizei)picture->width,
                          (GLsizei)picture->height,
                          (GLsizei)frame->shadow.map_size};
    make_programs(gl, frame);
    make_targets(gl);
    make_cube();
    make_instances(gl, colors);
    free(colors);
    glClearColor(frame->clear_color.r, frame->clear_color.g, frame->clear_color.b, 1);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_DITHER);
    return gl;
}

void bench_bare_gl_destroy(bench_bare_gl *gl)
{
    if (gl != NULL) {
        eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(gl->display, gl->context);
        free(gl->matrices);
        free(gl);
    }
}

// ---- The loop ----

static void draw_pass(GLuint target, GLuint program, GLsizei width, GLsizei height, uint32_t count)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(program);
    glDrawElementsInstanced(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, NULL, (GLsizei)count);
}

void bench_bare_gl_play(bench_bare_gl *gl)
{
    const uint32_t count = gl->cubes.count;
    for (uint32_t i = 0; i < count; i++) {
        bench_dancer_move(&gl->cubes.dancers[i]);
        gl->matrices[i] = seam_mat4_from_transform(&gl->cubes.dancers[i].pose);
    }
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((count + 1) * sizeof(seam_mat4)), gl->matrices,
                 GL_STREAM_DRAW);
    draw_pass(gl->shadow_map, gl->casting, gl->map_size, gl->map_size, count);
    draw_pass(gl->picture, gl->lit, gl->width, gl->height, count + 1);
    glFinish();
}

void bench_bare_gl_read(const bench_bare_gl *gl, const bench_picture *picture)
{
    for (GLint row = 0; row < gl->height; row++) {
        glReadPixels(0, gl->height - 1 - row, gl->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &picture->pixels[(size_t)row * picture->width * 4]);
    }
}
