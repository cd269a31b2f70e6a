uniform sampler2D source;
out vec4 pixel;

void main() {
    pixel = vec4(seam_gather_glow(source, ivec2(gl_FragCoord.xy), viewport, glow_block), 0.0);
}
