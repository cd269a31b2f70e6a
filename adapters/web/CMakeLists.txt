if(NOT SEAM_FOR_WEB)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
seam_add_library(web "The adapters of a page" ${sources})
target_link_libraries(seam_web PRIVATE Seam::contract)

# What web/src/exports.ts calls: first what the ports do, and then what only a site's page does.
set(port_exports malloc free seam_field_size seam_key_find seam_layers_error seam_layers_register
  seam_layers_unregister seam_page_check_service seam_page_fill_service)
set(site_exports seam_page_main
  seam_bus_define seam_bus_emit seam_bus_event_count seam_bus_event_name seam_bus_event_type
  seam_bus_event_fields seam_bus_find seam_bus_off seam_component_find
  seam_entity_find seam_entity_name seam_game_layers seam_game_world seam_world_bus)
list(TRANSFORM port_exports PREPEND "LINKER:--export=")
list(TRANSFORM site_exports PREPEND "LINKER:--export=")
# -O0 keeps clang from running any wasm-opt that it finds, which refuses a stripped module's SIMD.
target_link_options(seam_web INTERFACE -mexec-model=reactor -O0 ${port_exports}
  "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:SEAM_HAS_NO_MAIN>>>:${site_exports}>"
  LINKER:--export-table,--stack-first,-z,stack-size=1048576
  $<$<NOT:$<CONFIG:Debug>>:LINKER:--strip-all,--compress-relocations,-O2>)
