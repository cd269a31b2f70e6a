// Levels of 16-pixel tiles, written as rows that a bar ends.
//
// # is of the class "rock", and = of the class "plank". / and \ are slopes, and _ is the lower half
// of its cell; these are of the class "shaped", and have collision shapes.
#ifndef TESTS_SPRITES_LEVELS_H
#define TESTS_SPRITES_LEVELS_H

#include "maps.h"

#include <seam/components/authoring.h>

#include <string.h>

#define GRAVITY(y) ENTITY("Rules", "'PhysicsWorld': {'gravity': [0, " #y ", 0]}")
#define BLOCK(width, height) "'Sprite': {'size': [" #width ", " #height "]}"
#define LEVEL                                                                                      \
    ENTITY("Map",                                                                                  \
           "'TileMap': {'src': 'level.tmx', 'solid': ['rock', 'shaped'], 'oneWay': ['plank']}")

/// Writes level.tmx, whose layer is "Ground". `objects` are those of a second layer.
void levels_write(const char *rows, const char *objects);

/// Opens a small screen, and writes a level with no objects.
test_arena *levels_open(const char *rows);

/// Holds keys, which spaces part, for some steps, and then lets them go.
void levels_hold(test_arena *arena, const char *keys, uint32_t steps);

#endif
