/** An address in the module's memory. 0 is NULL. */
export type Pointer = number;

/** The C functions that the ports and a site's page call. adapters/web/CMakeLists.txt exports them. */
export interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(block: Pointer): void;

  seam_page_main(count: number, words: Pointer): number;
  seam_page_listen(bus: Pointer, event: number, handle: number): bigint;
  seam_page_fill_service(service: Pointer): void;
  seam_page_check_service(service: Pointer): number;
  seam_page_mirror(world: Pointer, name: Pointer, renderable: Pointer, handle: number): Pointer;
  seam_page_stop_mirror(sync: Pointer): void;

  seam_bus_define(bus: Pointer, name: Pointer, payload: Pointer): number;
  seam_bus_emit(bus: Pointer, event: number, entity: bigint, payload: Pointer): number;
  seam_bus_event_count(bus: Pointer): number;
  seam_bus_event_fields(bus: Pointer, event: number): Pointer;
  seam_bus_event_name(bus: Pointer, event: number): Pointer;
  seam_bus_event_type(bus: Pointer, event: number): Pointer;
  seam_bus_find(bus: Pointer, name: Pointer): number;
  seam_bus_off(bus: Pointer, subscription: bigint): number;
  seam_component_find(world: Pointer, name: Pointer): Pointer;
  seam_entity_find(world: Pointer, name: Pointer): bigint;
  seam_entity_name(world: Pointer, entity: bigint): Pointer;
  seam_field_size(field: Pointer): number;
  seam_game_layers(game: Pointer): Pointer;
  seam_game_world(game: Pointer): Pointer;
  seam_key_find(code: Pointer): number;
  seam_layers_error(layers: Pointer): Pointer;
  seam_layers_register(layers: Pointer, service: Pointer): number;
  seam_layers_unregister(layers: Pointer, name: Pointer): void;
  seam_world_bus(world: Pointer): Pointer;
}
