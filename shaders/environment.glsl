// The tiles of seam_frame_environment. The engine defines SEAM_ENVIRONMENT_LEVELS.

// `setting` is the turn and the intensity.
vec3 seam_environment(highp sampler2D tiles, vec3 setting, vec3 way, float tile) {
    vec2 p = vec2(setting.x * way.x - setting.y * way.z, setting.y * way.x + setting.x * way.z);
    p = (p + (step(0.0, p) * 2.0 - 1.0) * max(-way.y, 0.0)) / (abs(p.x) + abs(p.y) + abs(way.y));
    vec2 size = vec2(textureSize(tiles, 0));
    vec2 place = (p * 0.5 + 0.5) * (size.x - 1.0) + vec2(0.5, 0.5 + tile * size.x);
    vec4 texel = textureLod(tiles, place / size, 0.0);
    vec3 root = texel.rgb / texel.a;
    return root * root * setting.z;
}

vec3 seam_environment_matt(highp sampler2D tiles, vec3 setting, vec3 n) {
    return seam_environment(tiles, setting, n, float(SEAM_ENVIRONMENT_LEVELS - 1));
}

vec3 seam_environment_mirrored(highp sampler2D tiles, vec3 setting, vec3 n, vec3 v, float r) {
    vec3 way = reflect(-v, n);
    float level = min(r, 0.9999) * float(SEAM_ENVIRONMENT_LEVELS - 1);
    float sharper = floor(level);
    return mix(seam_environment(tiles, setting, way, sharper),
               seam_environment(tiles, setting, way, sharper + 1.0), level - sharper);
}
