uniform sampler2D source;
out vec4 pixel;

void main() {
    ivec2 direction = VERTICAL ? ivec2(0, 1) : ivec2(1, 0);
    pixel = vec4(seam_blur_glow(source, ivec2(gl_FragCoord.xy), direction, glow_size()), 0.0);
}
