// What every shader knows of the frame. Names in capitals are defined by programs.c, from a
// program's key. The files here give inputs to the formulas, which are in the top-level shaders/.

struct Light {
    vec3 to_light;
    float cone_cosine;
    vec3 diffuse;
    float cone_sharpness;
    vec3 specular;
    float exponent;
    vec3 ground;
    vec3 position;
    float inverse_range;
};

// Matches gl_frame_block.
layout(std140) uniform Frame {
    mat4 world_to_clip, world_to_shadow_clip, world_to_shadow_map, clip_to_ray;
    ivec4 viewport;
    vec4 eye; // And the time.
    float normal_offset, depth_bias, kept_light, half_texel;
    vec4 around_zenith, around_horizon, around_ground;
    vec4 environment; // The turn and the intensity.
    vec4 sky_zenith, sky_horizon, sky_ground;
    vec3 sun;
    float sun_cosine;
    vec3 to_sun;
    float halo_exponent;
    vec3 fog_color;
    float fog_density;
    float fog_end, fog_slope, exposure, contrast;
    float glow_intensity;
    int glow_block, point_end, spot_end;
    Light lights[SEAM_MAX_LIGHTS];
};

// The size of the viewport in the glow's blocks.
ivec2 glow_size() {
    return (viewport.zw + glow_block - 1) / glow_block;
}
