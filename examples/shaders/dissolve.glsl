// Dissolve: noise eats the surface away behind a glowing edge, and its shadow with it.
render_mode cull_disabled;

uniform float amount : hint_range(0.0, 1.0) = 0.5;
uniform float pulse : hint_range(0.0, 0.5) = 0.0; // How far the amount swings by itself.
uniform float grain = 5.0;
uniform vec3 edge : source_color = vec3(1.0, 0.45, 0.1);

varying vec3 place;

// Small whole numbers are exact in a float, so every renderer gets the same noise.
float hash(vec3 cell) {
    float n = mod(dot(cell, vec3(7.0, 59.0, 113.0)), 251.0);
    n = mod(n * n + 17.0 * n + 0.5, 251.0) - 0.5;
    return mod(n * n + 0.5, 241.0) / 241.0;
}

float across(vec3 cell, vec2 t) {
    return mix(mix(hash(cell), hash(cell + vec3(1, 0, 0)), t.x),
               mix(hash(cell + vec3(0, 1, 0)), hash(cell + vec3(1, 1, 0)), t.x), t.y);
}

float noise(vec3 p) {
    vec3 t = smoothstep(0.0, 1.0, fract(p));
    return mix(across(floor(p), t.xy), across(floor(p) + vec3(0, 0, 1), t.xy), t.z);
}

void vertex() {
    place = VERTEX * grain;
}

void fragment() {
    float left = noise(place) - 1.1 * (amount + pulse * sin(TIME)) + 0.1;
    if (left < 0.0) {
        discard;
    }
    float heat = 1.0 - smoothstep(0.0, 0.1, left);
    ALBEDO *= 1.0 - heat;
    EMISSION += edge * heat;
}
