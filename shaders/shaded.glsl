// What a shader's stages work on, and what a shading is then given. Its members are the slots of
// <seam/assets/shader.h>, in order.

struct SeamShaded {
    vec3 position, normal;
    vec4 uvs, color;
    vec4 passed, more; // From the vertex stage to the fragment stage.
    vec4 base;
    vec3 emission;
    vec4 finish; // m, r and o, and above 0 to drop the fragment.
    vec3 view, world, origin, size;
    vec4 eye; // And the time.
};

// Its world is where `model` puts the vertex as it is.
SeamShaded seam_shaded_vertex(mat4x3 model, vec3 position, vec3 normal, vec4 uvs, vec4 color,
                              vec3 size, vec4 eye) {
    vec4 none = vec4(0.0);
    return SeamShaded(position, normal, uvs, color, none, none, none, none.xyz, none, none.xyz,
                      model * vec4(position, 1.0), model[3], size, eye);
}

// `normal` has length 1, and so has the result.
vec3 seam_mapped_normal(vec3 normal, vec4 tangent, vec4 texel, float normal_scale) {
    vec3 along = seam_unit(tangent.xyz);
    vec3 across = seam_unit(cross(normal, along) * tangent.w);
    vec3 bend = texel.xyz * 2.0 - 1.0;
    bend.xy *= normal_scale;
    return seam_unit(mat3(along, across, normal) * bend);
}

vec4 seam_mapped_finish(float metallic, float roughness, float occlusion_strength,
                        vec4 roughness_texel, vec4 occlusion_texel) {
    return vec4(metallic * roughness_texel.b, clamp(roughness * roughness_texel.g, 0.05, 1.0),
                mix(1.0, occlusion_texel.r, occlusion_strength), 0.0);
}
