// What the other files here use, so it comes first in every shader.
//
// This folder has the formulas of render_adapter.h, with the same letters, for OpenGL and the web
// engines alike. "Shading in GLSL" in docs/adapters.md has the rules that its files keep.

// Unlike normalize, it is defined for a zero vector.
vec3 seam_unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-37));
}

vec3 seam_saturate(vec3 color) {
    return clamp(color, 0.0, 1.0);
}

// Where a map is read.
vec2 seam_place_uv(vec2 uv, vec2 u_axis, vec2 v_axis, vec2 offset) {
    return u_axis * uv.x + v_axis * uv.y + offset;
}
