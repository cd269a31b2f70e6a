// Water: three swells move the vertices, and ripples bend the light between them.
uniform vec3 deep : source_color = vec3(0.02, 0.2, 0.36);
uniform vec3 shallow : source_color = vec3(0.1, 0.52, 0.58);
uniform float height : hint_range(0.0, 1.0) = 0.12;
uniform float speed : hint_range(0.0, 4.0) = 1.0;

varying float crest;
varying vec2 swell_slope;

// The height of one wave at a place, and its slope along x and z.
vec3 wave(vec2 place, vec2 heading, float rate) {
    float phase = dot(place, heading) + TIME * speed * rate;
    return vec3(sin(phase), heading * cos(phase));
}

void vertex() {
    vec2 place = WORLD_POSITION.xz;
    vec3 swell = wave(place, vec2(0.9, 0.3), 1.1) + 0.6 * wave(place, vec2(-0.5, 1.3), 1.4) +
                 0.3 * wave(place, vec2(1.7, -1.6), 1.9);
    VERTEX.y += height * swell.x;
    crest = swell.x;
    swell_slope = height * swell.yz;
}

void fragment() {
    vec2 place = WORLD_POSITION.xz + 2.0 * swell_slope;
    vec3 ripple = wave(place, vec2(4.1, 2.3), 2.6) + wave(place, vec2(-3.2, 5.7), 3.1);
    vec2 slope = swell_slope + 0.012 * ripple.yz;
    NORMAL = normalize(vec3(-slope.x, 1.0, -slope.y));

    float foam = smoothstep(1.55, 1.9, crest + 0.1 * ripple.x);
    float grazing = pow(1.0 - max(dot(NORMAL, VIEW), 0.0), 4.0);
    ALBEDO = mix(mix(deep, shallow, 0.5 + 0.25 * crest), vec3(1.0), foam);
    EMISSION = grazing * vec3(0.4, 0.5, 0.6);
}
