// The GLSL. Names in capitals are defined by programs.c, from a program's key.
#include "gl/shaders.h"

static const char frame_block[] =
    "struct Light {\n"
    "    vec3 to_light, diffuse, specular, ground;\n"
    "};\n"
    "layout(std140) uniform Frame {\n"
    "    mat4 world_to_clip, world_to_shadow_clip, world_to_shadow_map;\n"
    "    vec4 eye;\n"
    "    float normal_offset, depth_bias, kept_light, half_texel;\n"
    "    Light lights[MAX_LIGHTS];\n"
    "};\n";

// ---- Vertices ----

static const char vertex_inputs[] = "layout(location = ATTRIBUTE_POSITION) in vec3 position;\n"
                                    "layout(location = ATTRIBUTE_NORMAL) in vec3 normal;\n"
                                    "layout(location = ATTRIBUTE_COLOR) in vec4 color;\n"
                                    "layout(location = ATTRIBUTE_MATRIX) in mat4x3 model;\n";

static const char depth_vertex[] =
    "void main() {\n"
    "    gl_Position = world_to_shadow_clip * vec4(model * vec4(position, 1.0), 1.0);\n"
    "}\n";

// The cofactors are the inverse transpose times the determinant, of which only the sign matters.
static const char surface_vertex[] =
    "out vec3 world_position, world_normal;\n"
    "flat out vec4 instance_color;\n"
    "void main() {\n"
    "    mat3 cofactors = mat3(cross(model[1], model[2]), cross(model[2], model[0]),\n"
    "                          cross(model[0], model[1]));\n"
    "    world_normal = cofactors * (dot(model[0], cofactors[0]) < 0.0 ? -normal : normal);\n"
    "    world_position = model * vec4(position, 1.0);\n"
    "    instance_color = color;\n"
    "    gl_Position = world_to_clip * vec4(world_position, 1.0);\n"
    "}\n";

// ---- Fragments ----

static const char depth_fragment[] = "void main() {}\n";

/// What every kind of shading builds on.
static const char surface_functions[] =
    "in vec3 world_position, world_normal;\n"
    "flat in vec4 instance_color;\n"
    "out vec4 pixel;\n"
    "uniform sampler2DShadow shadow_map;\n"
    "\n"
    "#define HAS(set, light) (((set) >> (light) & 1) != 0)\n"
    "\n"
    "vec3 unit(vec3 vector) {\n"
    "    return vector * inversesqrt(max(dot(vector, vector), 1e-37));\n"
    "}\n"
    "\n"
    "vec3 surface_normal() {\n"
    "    return unit(TWO_SIDED && !gl_FrontFacing ? -world_normal : world_normal);\n"
    "}\n"
    "\n"
    "float shadow_factor(vec3 n) {\n"
    "    vec3 place = (world_to_shadow_map * vec4(world_position + n * normal_offset, 1.0)).xyz;\n"
    "    float depth = min(place.z, 1.0) - depth_bias;\n"
    "    vec2 low = place.xy - half_texel;\n"
    "    vec2 high = place.xy + half_texel;\n"
    "    float lit = textureLod(shadow_map, vec3(low.x, low.y, depth), 0.0)\n"
    "              + textureLod(shadow_map, vec3(high.x, low.y, depth), 0.0)\n"
    "              + textureLod(shadow_map, vec3(low.x, high.y, depth), 0.0)\n"
    "              + textureLod(shadow_map, vec3(high.x, high.y, depth), 0.0);\n"
    "    return mix(kept_light, 1.0, lit * 0.25);\n"
    "}\n";

static const char blinn_phong_fragment[] =
    "layout(std140) uniform Material {\n"
    "    vec3 specular;\n"
    "    float specular_power;\n"
    "    vec3 emissive;\n"
    "};\n"
    "void main() {\n"
    "    vec3 n = surface_normal();\n"
    "    vec3 v = unit(eye.xyz - world_position);\n"
    "    float shadow = SHADOWED_LIGHTS != 0 ? shadow_factor(n) : 1.0;\n"
    "    vec3 light = vec3(0.0);\n"
    "    vec3 highlight = vec3(0.0);\n"
    "    for (int i = 0; i < LIGHT_COUNT; i++) {\n"
    "        float s = HAS(SHADOWED_LIGHTS, i) ? shadow : 1.0;\n"
    "        float facing = dot(n, lights[i].to_light);\n"
    "        if (HAS(HEMISPHERIC_LIGHTS, i)) {\n"
    "            light += mix(lights[i].ground, lights[i].diffuse, facing * 0.5 + 0.5);\n"
    "        } else {\n"
    "            light += lights[i].diffuse * (s * max(facing, 0.0));\n"
    "        }\n"
    "        if (HAS(HIGHLIGHTING_LIGHTS, i)) {\n"
    "            float aim = clamp(dot(n, unit(lights[i].to_light + v)), 0.0, 1.0);\n"
    "            float fade = clamp(8.0 * facing, 0.0, 1.0);\n"
    "            highlight += lights[i].specular * (s * pow(aim, specular_power) * fade);\n"
    "        }\n"
    "    }\n"
    "    vec3 body = min(light * instance_color.rgb + emissive, 1.0);\n"
    "    pixel = vec4(body + highlight * specular, instance_color.a);\n"
    "}\n";

static const char *const fragment_for_shading[] = {
    [SEAM_SHADING_BLINN_PHONG] = blinn_phong_fragment,
};

void seam_gl_shader_source(const gl_program_key *key, GLenum stage, const char *parts[SOURCE_PARTS])
{
    parts[0] = frame_block;
    if (stage == GL_VERTEX_SHADER) {
        parts[1] = vertex_inputs;
        parts[2] = key->depth_only ? depth_vertex : surface_vertex;
    } else {
        parts[1] = key->depth_only ? "" : surface_functions;
        parts[2] = key->depth_only ? depth_fragment : fragment_for_shading[key->shading];
    }
}
