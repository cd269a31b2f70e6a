// SEAM_SHADING_METALLIC_ROUGHNESS. It follows lights.glsl.

struct SeamFinish {
    float metallic, roughness, occlusion;
};

// It holds each term that is the same for all lights.
struct SeamSurface {
    vec3 n, v, matt, f0, emission;
    float r, a, e, o;
};

// `normal` has length 1, and so has the result.
vec3 seam_mapped_normal(vec3 normal, vec4 tangent, vec4 texel, float normal_scale) {
    vec3 along = seam_unit(tangent.xyz);
    vec3 across = seam_unit(cross(normal, along) * tangent.w);
    vec3 bend = texel.xyz * 2.0 - 1.0;
    bend.xy *= normal_scale;
    return seam_unit(mat3(along, across, normal) * bend);
}

SeamFinish seam_mapped_finish(float metallic, float roughness, float occlusion_strength,
                              vec4 roughness_texel, vec4 occlusion_texel) {
    return SeamFinish(metallic * roughness_texel.b, roughness * roughness_texel.g,
                      mix(1.0, occlusion_texel.r, occlusion_strength));
}

SeamSurface seam_surface(vec3 n, vec3 v, vec3 base, vec3 emission, SeamFinish finish) {
    vec3 matt = base * (1.0 - finish.metallic);
    vec3 f0 = mix(vec3(0.04), base, finish.metallic);
    float r = clamp(finish.roughness, 0.05, 1.0);
    float e = max(dot(n, v), 0.0001);
    return SeamSurface(n, v, matt, f0, emission, r, r * r, e, finish.occlusion);
}

float seam_fifth_power(float x) {
    float squared = x * x;
    return squared * squared * x;
}

vec3 seam_direct(SeamSurface surface, vec3 l, vec3 diffuse, float s) {
    float a = surface.a;
    float e = surface.e;
    vec3 h = seam_unit(l + surface.v);
    float c = max(dot(surface.n, l), 0.0);
    float aim = clamp(dot(surface.n, h), 0.0, 1.0);
    float grazing = seam_fifth_power(1.0 - clamp(dot(surface.v, h), 0.0, 1.0));
    vec3 f = surface.f0 + (1.0 - surface.f0) * grazing;
    float spread = aim * aim * (a * a - 1.0) + 1.0;
    float d_times_g = 0.5 * a * a / (spread * spread * mix(2.0 * c * e, c + e, a));
    return diffuse * (s * c) * (surface.matt * (1.0 - f) + f * d_times_g);
}

// The highlight is part of seam_direct, and a light's specular colour has no effect.
vec3 seam_highlight(SeamSurface surface, vec3 l, vec3 specular, float s) {
    return vec3(0.0);
}

// The colour of the surroundings where the surface mirrors them.
vec3 seam_around(SeamSurface surface, vec3 zenith, vec3 horizon, vec3 ground) {
    float y = 2.0 * dot(surface.n, surface.v) * surface.n.y - surface.v.y;
    return mix(horizon, y > 0.0 ? zenith : ground, min(abs(y) * mix(4.0, 1.0, surface.r), 1.0));
}

vec3 seam_shade(SeamSurface surface, SeamLightSums sums, vec3 around) {
    vec3 f0 = surface.f0;
    float grazing = seam_fifth_power(1.0 - surface.e);
    vec3 mirror = around * (f0 + (max(vec3(1.0 - surface.r), f0) - f0) * grazing);
    return sums.direct + surface.o * (surface.matt * sums.sky + mirror) + surface.emission;
}
