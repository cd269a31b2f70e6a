shader_type spatial;
render_mode cull_disabled, blend_add;
uniform sampler2D image : source_color, filter_nearest, repeat_disable;
instance uniform vec4 tint : source_color = vec4(1.0);
uniform int steps : hint_range(0, 4) = 2;
uniform bool flips = true;
const float K = TAU / 3.0;
varying vec3 place;

void turn(inout vec2 p, float a, out float l) {
    p = vec2(p.x * cos(a) - p.y * sin(a), dot(p, vec2(sin(a), cos(a))));
    l = length(p);
}

float sum(vec3 p) {
    float total = 0.;
    for (int i = 0; i < 4; i++) {
        if (i >= steps) { break; } else if (i == 1 && !flips) continue;
        total += pow(abs(p[i % 3]), 1.5e0);
        if (total > 9.0) return -1.0;
    }
    return total;
}

void vertex() {
    float l;
    turn(VERTEX.xz, K * TIME, l);
    VERTEX += NORMAL * texture(image, UV2).r / l;
    place = cross(VERTEX, COLOR.rgb); /* a comment */
}

void fragment() {
    if (fract(UV.x * 4.0) < 0.1 || atan(place.y, place.x) > 3.0) discard;
    ALBEDO *= texture(image, mod(place.xy, 0.5)).bgr * tint.rgb;
    ALPHA = flips ? smoothstep(0.0, 1.0, sum(place)) : tint.a;
    NORMAL = reflect(VIEW, normalize(WORLD_POSITION - CAMERA_POSITION_WORLD));
    METALLIC = exp(ROUGHNESS--) - log(AO);
}
