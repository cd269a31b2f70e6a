in vec3 ray;

layout(location = 0) out vec4 pixel;
#if WRITES_GLOW
layout(location = 1) out vec4 glow;
#endif

void main() {
    SeamSky sky = SeamSky(sky_zenith.rgb, sky_horizon.rgb, sky_ground.rgb, sun, to_sun, sun_cosine,
                          halo_exponent);
    pixel = vec4(seam_sky(sky, seam_unit(ray)), 1.0);
#if WRITES_GLOW
    glow = vec4(0.0);
#endif
}
