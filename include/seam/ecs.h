// The entity component system. It needs no renderer and no scene.
//
// A component is a plain struct, named everywhere by the address of its seam_type. It never moves:
// a pointer to one is good until that component is removed or its entity destroyed.
//
// THE RULE for changes of structure (spawning, destroying, adding, removing, tagging, activating).
// They are safe anywhere, with no wrapping:
//
// - Outside a loop, a change is complete when its call returns.
// - Inside a loop, hook or batch, the entity shows the change at once: a new id works, a new
//   component can be filled in, and what was removed reads as gone. The rest waits until the
//   outermost one ends: hooks and events run then, in the order the entities were first changed,
//   and memory is released after them, so every pointer holds until then.
// - So no loop visits an entity that began to match during it, and none goes on to one that has
//   stopped matching. (The arrays that a loop has already handed out stay as they are.)
// - Taking back what the same loop removed, by adding the component again or by acquiring the same
//   pool slot, completes that removal first, as if it had come before the loop. Only a removal's
//   own `detached` hook and `removing` event cannot take it back.
#ifndef SEAM_ECS_H
#define SEAM_ECS_H

#include <seam/ecs/entity.h>
#include <seam/ecs/pool.h>
#include <seam/ecs/query.h>
#include <seam/ecs/system.h>
#include <seam/ecs/world.h>

#endif
