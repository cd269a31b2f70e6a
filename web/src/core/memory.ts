/** The module's memory as typed arrays, for hot paths. They are made anew each time that it grows. */
export class Memory {
  u8 = new Uint8Array();
  i32 = new Int32Array();
  f32 = new Float32Array();
  f64 = new Float64Array();

  cover(buffer: ArrayBuffer): void {
    this.u8 = new Uint8Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }
}
