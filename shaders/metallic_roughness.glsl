// SEAM_SHADING_METALLIC_ROUGHNESS. It follows shaded.glsl and lights.glsl.

// It holds each term that is the same for all lights.
struct SeamSurface {
    vec3 n, v, matt, f0, emission;
    float r, a, e, o;
};

SeamSurface seam_surface(SeamShaded s) {
    vec3 matt = s.base.rgb * (1.0 - s.finish.x);
    vec3 f0 = mix(vec3(0.04), s.base.rgb, s.finish.x);
    float r = s.finish.y;
    float e = max(dot(s.normal, s.view), 0.0001);
    return SeamSurface(s.normal, s.view, matt, f0, s.emission, r, r * r, e, s.finish.z);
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
