// All of Seam but its adapters, which are in <seam/adapters/>.
#ifndef SEAM_SEAM_H
#define SEAM_SEAM_H

#include <seam/arcade.h>
#include <seam/assets/file.h>
#include <seam/audio.h>
#include <seam/canvas.h>
#include <seam/canvas/shader.h>
#include <seam/canvas/widgets.h>
#include <seam/ecs.h>
#include <seam/events.h>
#include <seam/game.h>
#include <seam/input.h>
#include <seam/input/actions.h>
#include <seam/layers.h>
#include <seam/math.h>
#include <seam/physics.h>
#include <seam/render.h>
#include <seam/scene.h>
#include <seam/settings.h>
#include <seam/sync.h>

#endif
