// The formulas of render_adapter.h that every adapter with pixels must follow.
import type { Frame, MaterialData } from 'seam-web';
import { Color, MathUtils, Vector3 } from 'three';

interface Surface {
  base: Vector3;
  position: Vector3;
  normal: Vector3;
}

const vectorOf = (floats: Float32Array): Vector3 => new Vector3().fromArray(floats);

function blinnPhong(
  frame: Frame,
  material: MaterialData,
  { base, position, normal }: Surface,
): Vector3 {
  const toEye = vectorOf(frame.camera.eye).sub(position).normalize();
  const [light, highlight] = [new Vector3(), new Vector3()];
  for (const lamp of frame.lights) {
    const facing = normal.dot(vectorOf(lamp.toLight));
    const halfway = vectorOf(lamp.toLight).add(toEye).normalize();
    const gleam = Math.max(normal.dot(halfway), 0) ** material.specularPower;
    light.add(
      lamp.kind === 'hemispheric'
        ? vectorOf(lamp.ground).lerp(vectorOf(lamp.diffuse), (facing + 1) / 2)
        : vectorOf(lamp.diffuse).multiplyScalar(Math.max(facing, 0)),
    );
    highlight.addScaledVector(vectorOf(lamp.specular), gleam * MathUtils.clamp(8 * facing, 0, 1));
  }
  const lit = light.multiply(base).add(vectorOf(material.emissive)).clampScalar(0, 1);
  return lit.add(highlight.multiply(vectorOf(material.specular)));
}

export function shade(frame: Frame, material: MaterialData, surface: Surface): Vector3 {
  if (material.shading === 'blinnPhong') {
    return blinnPhong(frame, material, surface);
  }
  const flat = vectorOf(material.emissive).add(surface.base);
  return material.shading === 'unlitLinear'
    ? flat.setFromColor(new Color().setFromVector3(flat).convertLinearToSRGB())
    : flat;
}
