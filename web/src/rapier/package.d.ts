// The two files of Rapier's package that have no types of their own.

declare module '@dimforge/rapier3d/rapier_wasm3d_bg.js' {
  export * from '@dimforge/rapier3d/rapier_wasm3d.js';
  export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
}

declare module '@dimforge/rapier3d/rapier_wasm3d_bg.wasm?url' {
  const url: string;
  export default url;
}
