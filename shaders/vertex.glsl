// What an instance does to a vertex. `axes` is its matrix without the translation.

bool seam_is_mirrored(mat3 axes) {
    return dot(axes[0], cross(axes[1], axes[2])) < 0.0;
}

// Its length is not 1.
vec3 seam_world_normal(mat3 axes, vec3 normal) {
    // The cofactors are the inverse transpose times the determinant, whose sign alone matters.
    mat3 cofactors =
        mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return cofactors * (seam_is_mirrored(axes) ? -normal : normal);
}

vec4 seam_world_tangent(mat3 axes, vec4 tangent) {
    return vec4(axes * tangent.xyz, seam_is_mirrored(axes) ? -tangent.w : tangent.w);
}

vec2 seam_window_uv(vec2 uv, vec4 window) {
    return window.xy + uv * window.zw;
}
