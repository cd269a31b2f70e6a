// Passes over an area of a target, as a triangle that covers it.
import * as three from 'three';
import { PASS_VECTORS, type ScreenPass } from '../render/screen-shaders.js';
import { OVER } from './materials.js';

export class Screen {
  readonly values = new Float32Array(4 * PASS_VECTORS);
  private readonly uniforms = {
    values: { value: this.values },
    source: { value: null as three.Texture | null },
  };
  private readonly materials = new Map<ScreenPass, three.Material>();
  private readonly camera = new three.Camera();
  private readonly triangle = new three.Mesh(
    new three.BufferGeometry().setAttribute(
      'position',
      new three.Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3),
    ),
  );

  constructor() {
    this.triangle.frustumCulled = this.triangle.matrixAutoUpdate = false;
    this.camera.matrixWorldAutoUpdate = false;
  }

  private materialOf(pass: ScreenPass): three.Material {
    const material =
      this.materials.get(pass) ??
      new three.ShaderMaterial({
        uniforms: this.uniforms,
        vertexShader: 'void main() { gl_Position = vec4(position, 1.0); }',
        fragmentShader: pass.fragment,
        depthTest: false,
        depthWrite: false,
        ...(pass.blends ? OVER : { blending: three.NoBlending }),
      });
    this.materials.set(pass, material);
    return material;
  }

  run(renderer: three.WebGLRenderer, pass: ScreenPass, source?: three.Texture): void {
    this.uniforms.source.value = source ?? null;
    this.triangle.material = this.materialOf(pass);
    renderer.render(this.triangle, this.camera);
  }

  dispose(): void {
    this.materials.forEach((material) => {
      material.dispose();
    });
    this.triangle.geometry.dispose();
  }
}
