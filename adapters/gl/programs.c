// Compiles a program for each key that is drawn with, and keeps it.
#include "gl/shaders.h"

#include <stdio.h>
#include <string.h>

static void write_definitions(const gl_program_key *key, char *text, size_t size)
{
    snprintf(text, size,
             "#version 330 core\n"
             "#define ATTRIBUTE_POSITION %d\n"
             "#define ATTRIBUTE_NORMAL %d\n"
             "#define ATTRIBUTE_COLOR %d\n"
             "#define ATTRIBUTE_MATRIX %d\n"
             "#define MAX_LIGHTS %d\n"
             "#define TWO_SIDED %s\n"
             "#define LIGHT_COUNT %d\n"
             "#define HEMISPHERIC_LIGHTS %d\n"
             "#define HIGHLIGHTING_LIGHTS %d\n"
             "#define SHADOWED_LIGHTS %d\n",
             ATTRIBUTE_POSITION, ATTRIBUTE_NORMAL, ATTRIBUTE_COLOR, ATTRIBUTE_MATRIX,
             SEAM_MAX_LIGHTS, key->two_sided ? "true" : "false", key->light_count,
             key->hemispheric_lights, key->highlighting_lights, key->shadowed_lights);
}

static bool attach_stage(GLuint program, const gl_program_key *key, GLenum stage, seam_error *error)
{
    char definitions[512];
    write_definitions(key, definitions, sizeof definitions);
    const char *parts[1 + SOURCE_PARTS] = {definitions};
    seam_gl_shader_source(key, stage, &parts[1]);

    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, SEAM_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[400] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "the OpenGL driver refused a shader: %s",
                       log);
    }
    // An attached shader lives on until its program is deleted.
    glDeleteShader(shader);
    return compiled;
}

static bool link_stages(GLuint program, seam_error *error)
{
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[400] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "the OpenGL driver refused a program: %s",
                       log);
    }
    return linked;
}

static void bind_block(GLuint program, const char *name, GLuint binding)
{
    const GLuint block = glGetUniformBlockIndex(program, name);
    if (block != GL_INVALID_INDEX) {
        glUniformBlockBinding(program, block, binding);
    }
}

static GLuint compile(const gl_program_key *key, seam_error *error)
{
    const GLuint program = glCreateProgram();
    if (!attach_stage(program, key, GL_VERTEX_SHADER, error) ||
        !attach_stage(program, key, GL_FRAGMENT_SHADER, error) || !link_stages(program, error)) {
        glDeleteProgram(program);
        return 0;
    }
    bind_block(program, "Frame", BINDING_FRAME);
    bind_block(program, "Material", BINDING_MATERIAL);
    return program;
}

GLuint seam_gl_programs_get(gl_programs *programs, const gl_program_key *key,
                            const seam_allocator *allocator, seam_error *error)
{
    for (uint32_t i = 0; i < programs->count; i++) {
        if (memcmp(&programs->items[i].key, key, sizeof *key) == 0) {
            return programs->items[i].name;
        }
    }
    if (!seam_reserve(allocator, &programs->items, &programs->capacity, programs->count + 1,
                      sizeof *programs->items)) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a shader program");
        return 0;
    }
    const GLuint program = compile(key, error);
    if (program != 0) {
        programs->items[programs->count++] = (gl_program){*key, program};
    }
    return program;
}
