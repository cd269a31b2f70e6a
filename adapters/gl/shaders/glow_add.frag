uniform sampler2D source;
out vec4 pixel;

void main() {
    vec2 place = (gl_FragCoord.xy - vec2(viewport.xy)) / float(glow_block);
    // The source may be larger than the part that is in use.
    place = clamp(place, vec2(0.5), vec2(glow_size()) - 0.5);
    pixel = seam_enlarge_glow(source, place, glow_intensity);
}
