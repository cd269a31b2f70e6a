layout(location = ATTRIBUTE_POSITION) in vec3 position;
layout(location = ATTRIBUTE_NORMAL) in vec3 normal;
layout(location = ATTRIBUTE_TANGENT) in vec4 tangent;
layout(location = ATTRIBUTE_FIRST_UV) in vec2 first_uv;
layout(location = ATTRIBUTE_SECOND_UV) in vec2 second_uv;
layout(location = ATTRIBUTE_VERTEX_COLOR) in vec4 color;
layout(location = ATTRIBUTE_UV_WINDOW) in vec4 uv_window;
layout(location = ATTRIBUTE_INSTANCE_COLOR) in vec4 tint;
layout(location = ATTRIBUTE_SHADER_INSTANCE) in vec4 shader_instance;
layout(location = ATTRIBUTE_MATRIX) in mat4x3 model;

// The linker drops those that a fragment shader does not read.
out vec3 world_position, world_normal;
out vec4 world_tangent, vertex_color;
out vec2 uv0, uv1;
flat out vec4 instance_color;

#if HAS_SHADER
out vec4 passed, more;
flat out vec3 origin;
flat out vec4 uniform_vectors[UNIFORM_VECTORS];

uniform samplerBuffer uniform_rows;

vec4 seam_uniforms(int index) {
    return texelFetch(uniform_rows, int(shader_instance.w) * SEAM_MAX_UNIFORM_FLOATS / 4 + index);
}
#endif

void main() {
    vec4 uvs = vec4(HAS_FIRST_UVS ? first_uv : vec2(0.0), HAS_SECOND_UVS ? second_uv : vec2(0.0));
    SeamShaded s = seam_shaded_vertex(model, position, normal, uvs,
                                      VERTEX_COLORS ? color : vec4(1.0), shader_instance.xyz, eye);
#if HAS_SHADER
    run_stage(s);
    passed = s.passed;
    more = s.more;
    origin = s.origin;
    // Fetched here, once for each vertex, and not for each pixel.
    for (int i = 0; i < UNIFORM_VECTORS; i++) {
        uniform_vectors[i] = seam_uniforms(i);
    }
#endif
    world_normal = seam_world_normal(mat3(model), s.normal);
    world_tangent = seam_world_tangent(mat3(model), tangent);
    uv0 = UV_WINDOWS ? seam_window_uv(s.uvs.xy, uv_window) : s.uvs.xy;
    uv1 = s.uvs.zw;
    vertex_color = s.color;
    instance_color = tint;

    world_position = model * vec4(s.position, 1.0);
    gl_Position = (CASTS_SHADOW ? world_to_shadow_clip : world_to_clip) * vec4(world_position, 1.0);
}
