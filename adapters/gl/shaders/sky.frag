in vec3 ray;

uniform sampler2D backdrop;

layout(location = 0) out vec4 pixel;
#if WRITES_GLOW
layout(location = 1) out vec4 glow;
#endif

void main() {
    SeamSky sky = SeamSky(sky_zenith.rgb, sky_horizon.rgb, sky_ground.rgb, sun, to_sun, sun_cosine,
                          halo_exponent);
    if (ENVIRONMENT) {
        vec3 light = seam_environment(backdrop, environment.xyz, ray, 0.0);
        pixel = vec4(seam_tone_map(light, true, TONE, exposure, contrast), 1.0);
    } else {
        pixel = vec4(seam_sky(sky, seam_unit(ray)), 1.0);
    }
#if WRITES_GLOW
    glow = vec4(0.0);
#endif
}
