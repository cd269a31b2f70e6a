// Enlarges the blurred glow. Its alpha of 0 leaves the picture's as it is.

uniform sampler2D source;
out vec4 pixel;

void main() {
    vec2 place = (gl_FragCoord.xy - vec2(viewport.xy)) / float(glow_block);
    place = clamp(place, vec2(0.5), vec2(glow_size()) - 0.5);
    vec3 blurred = textureLod(source, place / vec2(textureSize(source, 0)), 0.0).rgb;
    pixel = vec4(blurred * glow_intensity, 0.0);
}
