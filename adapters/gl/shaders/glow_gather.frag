// Averages the viewport's glow over one block.

uniform sampler2D source;
out vec4 pixel;

void main() {
    ivec2 first = viewport.xy + ivec2(gl_FragCoord.xy) * glow_block;
    ivec2 end = min(first + glow_block, viewport.xy + viewport.zw);
    vec3 sum = vec3(0.0);
    for (int y = first.y; y < end.y; y++) {
        for (int x = first.x; x < end.x; x++) {
            sum += texelFetch(source, ivec2(x, y), 0).rgb;
        }
    }
    pixel = vec4(sum / float(glow_block * glow_block), 0.0);
}
