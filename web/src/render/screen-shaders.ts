// Shaders that fill an area of a target. Each reads `values`, and perhaps the picture `source`.

export const PASS_VECTORS = 9;

export interface ScreenPass {
  fragment: string;
  /** Lays its colour, which has its alpha multiplied in, over what is there. */
  blends: boolean;
}

const pass = (blends: boolean, body: string): ScreenPass => ({
  blends,
  fragment: `
uniform vec4 values[${PASS_VECTORS}];
uniform highp sampler2D source;
void main() {
${body}
}
`,
});

/** Zenith, horizon, ground and sun; to the sun and its cosine; the halo; a ray and its two steps. */
export const SKY = pass(
  false,
  `
  vec3 w = normalize(values[6].xyz + values[7].xyz * gl_FragCoord.x + values[8].xyz * gl_FragCoord.y);
  vec3 air = w.y > 0.0 ? mix(values[1].rgb, values[0].rgb, smoothstep(0.0, 0.6, w.y))
                       : mix(values[1].rgb, values[2].rgb, smoothstep(0.0, 0.4, -w.y));
  float k = clamp(dot(w, values[4].xyz), 0.0, 1.0);
  float edge = (1.0 - values[4].w) / 4.0;
  float disc = smoothstep(-edge, edge, k - values[4].w);
  float haze = pow(max(k * (1.0 - abs(w.y)), 0.0), 4.0);
  gl_FragColor = vec4(air + values[3].rgb * (1.6 * disc + 0.55 * pow(k, values[5].x) + 0.15 * haze), 1.0);`,
);

/** The viewport; the side of a block. */
export const GATHER_GLOW = pass(
  false,
  `
  ivec4 area = ivec4(values[0]);
  int side = int(values[1].x);
  ivec2 first = area.xy + ivec2(gl_FragCoord.xy) * side;
  ivec2 last = min(first + side, area.xy + area.zw) - 1;
  vec3 sum = vec3(0.0);
  for (int y = first.y; y <= last.y; y++) {
    for (int x = first.x; x <= last.x; x++) {
      sum += texelFetch(source, ivec2(x, y), 0).rgb;
    }
  }
  gl_FragColor = vec4(sum / float(side * side), 0.0);`,
);

/** The step between two cells. */
export const BLUR_GLOW = pass(
  false,
  `
  vec4 sum = vec4(0.0);
  for (int i = -12; i <= 12; i++) {
    ivec2 cell = ivec2(gl_FragCoord.xy) + ivec2(values[0].xy) * i;
    ivec2 inside = clamp(cell, ivec2(0), textureSize(source, 0) - 1);
    vec3 glow = cell == inside ? texelFetch(source, inside, 0).rgb : vec3(0.0);
    sum += vec4(glow, 1.0) * exp(-float(i * i) / 32.0);
  }
  gl_FragColor = vec4(sum.rgb / sum.w, 0.0);`,
);

/** The viewport; the side of a block, and the intensity. */
export const ADD_GLOW = pass(
  true,
  `
  vec2 place = (gl_FragCoord.xy - values[0].xy) / values[1].x / vec2(textureSize(source, 0));
  gl_FragColor = vec4(textureLod(source, place, 0.0).rgb * values[1].y, 0.0);`,
);

export const LAY_OVER = pass(true, 'gl_FragColor = texelFetch(source, ivec2(gl_FragCoord.xy), 0);');

export const TURN_UPRIGHT = pass(
  false,
  `
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  gl_FragColor = texelFetch(source, ivec2(pixel.x, textureSize(source, 0).y - 1 - pixel.y), 0);`,
);
