// The renderer: meshes, lights and cameras, the same on every engine.
//
// Objects are named by handles, one type for each kind. Zero is null. A call with a null or stale
// handle changes nothing, leaves its outputs alone, returns false and is reported; destroying a
// null handle is silent. A number that is not finite is refused in the same way. Descriptors are
// copied, and the renderer frees whatever is left when it is destroyed.
#ifndef SEAM_RENDER_H
#define SEAM_RENDER_H

#include <seam/render/atmosphere.h>
#include <seam/render/camera.h>
#include <seam/render/geometry.h>
#include <seam/render/label.h>
#include <seam/render/light.h>
#include <seam/render/line.h>
#include <seam/render/material.h>
#include <seam/render/mesh.h>
#include <seam/render/model.h>
#include <seam/render/observer.h>
#include <seam/render/particles.h>
#include <seam/render/picking.h>
#include <seam/render/renderer.h>
#include <seam/render/shader.h>
#include <seam/render/texture.h>
#include <seam/render/thin_field.h>

#endif
