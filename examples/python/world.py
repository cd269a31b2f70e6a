"""Drives a Seam world from Python, through ctypes alone.

usage: python3 world.py path/to/libseam.so
"""
import sys
from ctypes import CDLL, CFUNCTYPE, POINTER, Structure, addressof
from ctypes import c_bool, c_char_p, c_double, c_float, c_size_t, c_uint32, c_uint64, c_void_p

seam = CDLL(sys.argv[1])


def bind(name, result, *arguments):
    function = getattr(seam, "seam_" + name)
    function.restype, function.argtypes = result, arguments
    return function


class Entity(Structure):
    _fields_ = [("id", c_uint64)]


class Event(Structure):
    _fields_ = [("id", c_uint32)]


Listener = CFUNCTYPE(None, c_void_p, c_void_p)
world_create = bind("world_create", c_void_p, c_void_p, c_void_p)
world_update = bind("world_update", c_bool, c_void_p, c_double)
world_bus = bind("world_bus", c_void_p, c_void_p)
world_destroy = bind("world_destroy", None, c_void_p)
entity_spawn = bind("entity_spawn", Entity, c_void_p, c_void_p)
# A Transform starts with its position: three floats.
entity_add = bind("entity_add", POINTER(c_float * 3), c_void_p, Entity, c_void_p)
bus_require = bind("bus_require", Event, c_void_p, c_char_p)
bus_on = bind("bus_on", c_uint64, c_void_p, Event, Listener, c_void_p)
transform_type = addressof(c_size_t.in_dll(seam, "seam_transform_type"))

world = world_create(None, None)
ball = entity_spawn(world, None)
entity_add(world, ball, transform_type).contents[1] = 10


@Listener
def sink(_user, _message):
    entity_add(world, ball, transform_type).contents[1] -= 3 / 60


bus = world_bus(world)
bus_on(bus, bus_require(bus, b"world.update.start"), sink, None)
for _ in range(60):
    world_update(world, 1 / 60)

height = entity_add(world, ball, transform_type).contents[1]
print(f"After a second the ball is at {height:.1f}")
world_destroy(world)
