layout(location = ATTRIBUTE_POSITION) in vec3 position;
layout(location = ATTRIBUTE_NORMAL) in vec3 normal;
layout(location = ATTRIBUTE_TANGENT) in vec4 tangent;
layout(location = ATTRIBUTE_FIRST_UV) in vec2 first_uv;
layout(location = ATTRIBUTE_SECOND_UV) in vec2 second_uv;
layout(location = ATTRIBUTE_VERTEX_COLOR) in vec4 color;
layout(location = ATTRIBUTE_UV_WINDOW) in vec4 uv_window;
layout(location = ATTRIBUTE_INSTANCE_COLOR) in vec4 tint;
layout(location = ATTRIBUTE_MATRIX) in mat4x3 model;

// The linker drops those that a fragment shader does not read.
out vec3 world_position, world_normal;
out vec4 world_tangent, vertex_color;
out vec2 uv0, uv1;
flat out vec4 instance_color;

void main() {
    world_normal = seam_world_normal(mat3(model), normal);
    world_tangent = seam_world_tangent(mat3(model), tangent);

    vec2 uv = HAS_FIRST_UVS ? first_uv : vec2(0.0);
    uv0 = UV_WINDOWS ? seam_window_uv(uv, uv_window) : uv;
    uv1 = HAS_SECOND_UVS ? second_uv : vec2(0.0);
    vertex_color = color;
    instance_color = tint;

    world_position = model * vec4(position, 1.0);
    gl_Position = (CASTS_SHADOW ? world_to_shadow_clip : world_to_clip) * vec4(world_position, 1.0);
}
