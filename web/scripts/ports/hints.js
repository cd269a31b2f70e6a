// What the headers do not say in a form that a script can read. C names are given without `seam_`.
const words = (text) => text.trim().split(/\s+/);

/** `headers` are under include/seam/, and a folder is all of its files. `also` adds from others. */
export const ports = [
  {
    name: 'renderer',
    headers: ['render/'],
    also: words('entity_mesh entity_model page_entity_light page_entity_camera'),
  },
  { name: 'canvas', headers: ['canvas.h', 'canvas/'], also: ['entity_canvas_node'] },
  { name: 'audio', headers: ['audio.h'], also: [] },
  { name: 'input', headers: ['input.h', 'input/actions.h'], also: [] },
  {
    name: 'physics',
    headers: ['arcade/physics.h'],
    also: words('page_apply_impulse page_apply_force'),
  },
];

/** A function whose name ends in `_defaults` needs no entry: it starts each descriptor. */
export const skipped = new Set([
  // The game does these.
  ...words(`renderer_create renderer_destroy renderer_engine renderer_resize renderer_advance
    renderer_set_time canvas_set_time
    renderer_draw renderer_as_service renderer_present renderer_finish renderer_add_observer
    renderer_remove_observer canvas_create canvas_destroy canvas_as_service stats_overlay_create
    stats_overlay_destroy stats_overlay_update audio_create audio_destroy audio_update input_create
    input_destroy input_begin_step`),
  // Exceptions take their place.
  ...words('renderer_error canvas_error audio_error input_error audio_recognizes'),
  // A page has no disk, and `entity.get(Physics)` reads the components.
  ...words('renderer_save_png audio_clip_open entity_body entity_dynamic_body entity_character'),
  'entity_character_bounds',
  // These warn of a code that names no key. The methods of the same names throw.
  ...words('input_is_down input_was_pressed'),
  // Bound in src/ports/, since the size of an array or of a result follows from something else.
  ...words(`renderer_read_pixels texture_update world_overlap input_play input_start_recording
    input_write_recording input_action_name input_binding input_define_action input_rebind
    input_reset_bindings input_pressed_control`),
  // These serve the 1.0 fields of the ready components.
  ...words('input_filter_action input_filter_axes'),
  // For the ready widgets.
  ...words('name_in_words'),
]);

/** Structs that only the methods of src/ports/ take. */
export const elements = ['pixel_rect'];

/** Enums that only src/render/adapter.ts has. */
export const enums = ['map_kind'];

/** By default seam_mesh_set_pose is setMeshPose, and seam_renderer_set_fog is setFog. */
export const names = {
  renderer_name: 'getName',
  renderer_capabilities: 'getCapabilities',
  renderer_stats: 'getStats',
  rgb_to_linear: 'toLinear',
  camera_create_orbit: 'createOrbitCamera',
  camera_create_free: 'createFreeCamera',
  camera_main: 'getMainCamera',
  camera_look_at: 'lookAt',
  camera_world_to_screen: 'worldToScreen',
  camera_screen_to_ray: 'screenToRay',
  camera_screen_to_world: 'screenToWorld',
  label_mesh: 'getLabelMesh',
  line_mesh: 'getLineMesh',
  thin_field_mesh: 'getThinFieldMesh',
  model_mesh: 'getModelMesh',
  model_part: 'getModelPart',
  entity_mesh: 'getEntityMesh',
  entity_model: 'getEntityModel',
  page_entity_light: 'getEntityLight',
  page_entity_camera: 'getEntityCamera',
  entity_canvas_node: 'getEntityNode',
  canvas_size: 'getSize',
  canvas_load_font: 'getFont',
  canvas_font_revision: 'getFontRevision',
  canvas_root: 'getRoot',
  input_key: 'getKey',
  input_key_is_down: 'isDown',
  input_pointer: 'getPointer',
  input_pad: 'getPad',
  input_finger: 'getFinger',
  input_text: 'getText',
  input_action: 'getAction',
  input_vector: 'getVector',
  world_cast_ray: 'castRay',
  world_cast_shape: 'castShape',
  page_apply_impulse: 'applyImpulse',
  page_apply_force: 'applyForce',
};

/** Parameters that may be null. Those at the end may also be left out. */
export const nullable = new Set(
  words(`mesh_create.shape mesh_create.material mesh_create_from_geometry.geometry
    mesh_create_from_geometry.material mesh_set_shape.shape mesh_set_geometry.geometry
    mesh_set_material.material
    mesh_set_shader.shader mesh_set_uniform_texture.texture canvas_set_shader.shader
    canvas_set_uniform_texture.texture renderer_set_environment.environment
    mesh_set_offset.offset mesh_set_parent.parent
    mesh_set_options.options light_create.desc shadow_caster_create.light camera_create_orbit.orbit
    camera_create_free.lens camera_set_orbit_limits.limits camera_set_viewport.viewport
    camera_get_pose.camera camera_get_axes.camera camera_world_to_screen.camera
    camera_screen_to_ray.camera camera_screen_to_world.camera renderer_pick.filter
    renderer_cast_ray.filter skybox_create.sky renderer_set_fog.fog
    renderer_set_tone_mapping.tone_mapping renderer_set_glow.glow renderer_burst.desc
    emitter_create.desc model_set_shadows.light model_set_skin.skin model_stop.clip
    model_aim_camera.name
    thin_field_set_poses.colors canvas_root.layer canvas_set_background.layer
    canvas_set_camera.layer canvas_add_container.parent canvas_add_sprite.parent
    canvas_add_rectangle.parent canvas_add_circle.parent canvas_add_line.parent
    canvas_add_text.parent canvas_set_parent.parent canvas_set_clip.box voice_create.desc
    world_cast_ray.ignored world_cast_shape.ignored page_apply_impulse.point
    page_apply_force.point`),
);

/** Functions that can find nothing, which is null. */
export const misses = new Set(
  words(`mesh_get_parent camera_main camera_world_to_screen camera_screen_to_ray
    camera_screen_to_world renderer_pick renderer_cast_ray texture_find model_find_node model_part
    entity_mesh entity_model page_entity_light page_entity_camera entity_canvas_node
    canvas_texture_find canvas_get_parent canvas_to_local canvas_pick world_cast_ray
    world_cast_shape`),
);

/** Whether a function's bool is an answer. Any other says only that the call did not fail. */
export const isQuestion = (name) => /_(is|has|was|wants)_|_exists$|^input_push$/.test(name);

const texels = '4 * (value.width ?? 0) * (value.height ?? 0)';

/**
 * The lengths of arrays. One that comes just before its `count` or its `size` needs no entry.
 * Of the arrays that share a length, the first sets it.
 */
export const lengths = {
  'line_desc.colors': { member: 'pointCount' },
  'geometry_data.uvs': { member: 'vertexCount' },
  'geometry_data.colors': { member: 'vertexCount' },
  'geometry_data.tangents': { member: 'vertexCount' },
  // src/ports/renderer.ts checks this against the geometry.
  'vertex_data.positions': { member: 'vertexCount' },
  'vertex_data.normals': { member: 'vertexCount' },
  'vertex_data.tangents': { member: 'vertexCount' },
  'texture_desc.pixels': { expression: texels },
  'canvas_texture_desc.pixels': { expression: texels },
};

/** Members that a script cannot give. A query's shape has no vertices and no parts. */
export const omitted = new Set(
  words(`pick_filter.user texture_desc.imageDecoder collider.positions collider.vertexCount
    collider.indices collider.indexCount collider.parts collider.partCount`),
);

/** Members that tsc asks for. Zero is of no use in them. */
export const required = new Set(
  words(`shader_desc.source
    model_desc.file canvas_sprite.texture canvas_texture_desc.width canvas_texture_desc.height
    canvas_texture_desc.pixels geometry_data.positions vertex_data.positions ray.direction
    physics_ray.direction physics_ray.length shape_query.collider input_event.kind`),
);

/** For structs with no `_defaults`, where leaving a member out would show nothing. */
export const starts = {
  thin_instance: { scale: 1 },
  tone_mapping: { exposure: 1, contrast: 1 },
  clip_state: { weight: 1, speed: 1 },
  glow: { intensity: 1 },
  canvas_tile: { opacity: 1 },
};

/** Members that are bits, by the start of their constants' names. A script gives a list of names. */
export const bits = { 'physics_ray.kinds': 'SEAM_BODIES_', 'shape_query.kinds': 'SEAM_BODIES_' };

/** Members that a method of Marshal writes, with their types in a script. */
export const marshalled = {
  'pick_filter.accepts': { type: '(mesh: MeshHandle) => boolean', method: 'setAccepts' },
  'model_desc.file': { type: 'ModelFile', method: 'setModelFile' },
};

/** Results whose handle or entity can be null. */
export const nullableMembers = new Set(
  words('material_map.texture entity_hit.entity label_desc.font'),
);

/** Where observers are not given the numbers of a call in the order of its declaration. */
export const observed = {
  members: {
    material: words(`diffuse specular emissive specularPower alpha metallic roughness normalScale
      occlusionStrength alphaCutoff shading blending twoSided`),
  },
  /** These start with the numbers of a struct that is no parameter of theirs. */
  after: { mesh_create_from_geometry: 'shape' },
};
