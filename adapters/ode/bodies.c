#include "engine.h"

#include <math.h>
#include <string.h>

/// ODE aborts on a body whose numbers have run away, so they are kept within these.
static const dReal FASTEST = 1e6;
static const dReal FASTEST_TURN = 1e3;

// ---- Shapes ----

static dGeomID make_mesh(ode_engine *engine, ode_body *made, const seam_collider *collider)
{
    const size_t position_bytes = collider->vertex_count * sizeof(seam_vec3);
    char *block = seam_allocate(&engine->allocator,
                                position_bytes + collider->index_count * sizeof(dTriIndex), 1);
    if (block == NULL) {
        return NULL;
    }
    dTriIndex *indices = (dTriIndex *)(block + position_bytes);
    memcpy(block, collider->positions, position_bytes);
    for (uint32_t i = 0; i < collider->index_count; i++) {
        indices[i] = collider->indices[i];
    }
    made->triangles = block;
    made->mesh = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildSingle(made->mesh, block, sizeof(seam_vec3), (int)collider->vertex_count,
                                indices, (int)collider->index_count, 3 * sizeof(dTriIndex));
    return dCreateTriMesh(engine->space, made->mesh, NULL, NULL, NULL);
}

static dGeomID make_geom(ode_engine *engine, ode_body *made, const seam_collider *collider)
{
    switch (collider->kind) {
    case SEAM_COLLIDER_SPHERE:
        return dCreateSphere(engine->space, collider->radius);
    case SEAM_COLLIDER_BOX:
        return dCreateBox(engine->space, collider->size.x, collider->size.y, collider->size.z);
    case SEAM_COLLIDER_CAPSULE:
        return dCreateCapsule(engine->space, collider->radius,
                              collider->height - 2 * collider->radius);
    default:
        return make_mesh(engine, made, collider);
    }
}

/// ODE's capsules lie along Z.
static seam_quat geom_turn(const seam_collider *collider)
{
    return collider->kind == SEAM_COLLIDER_CAPSULE
               ? seam_quat_from_axis(seam_vec3_make(1, 0, 0), SEAM_PI / 2)
               : seam_quat_identity();
}

static dMass mass_of(const seam_body_desc *desc)
{
    const seam_collider *collider = &desc->collider;
    const int along_y = 2;
    dMass mass;
    if (collider->kind == SEAM_COLLIDER_BOX) {
        dMassSetBoxTotal(&mass, desc->mass, collider->size.x, collider->size.y, collider->size.z);
    } else if (collider->kind == SEAM_COLLIDER_CAPSULE) {
        dMassSetCapsuleTotal(&mass, desc->mass, along_y, collider->radius,
                             collider->height - 2 * collider->radius);
    } else {
        dMassSetSphereTotal(&mass, desc->mass, collider->radius);
    }
    // Contacts must find it too hard to tip, or they would lean on a turn that never comes.
    if (desc->locks_rotation) {
        mass.I[0] *= 1e6;
        mass.I[10] *= 1e6;
    }
    return mass;
}

static void give_body(const ode_engine *engine, ode_body *made)
{
    const seam_body_desc *desc = &made->desc;
    const dMass mass = mass_of(desc);
    const seam_quat turn = geom_turn(&desc->collider);
    made->body = dBodyCreate(engine->world);
    dBodySetMass(made->body, &mass);
    dBodySetGyroscopicMode(made->body, 0);
    dBodySetMaxAngularSpeed(made->body, FASTEST_TURN);
    dBodySetAutoDisableFlag(made->body, desc->can_sleep && desc->motion == SEAM_MOTION_DYNAMIC);
    if (desc->motion == SEAM_MOTION_KINEMATIC) {
        dBodySetKinematic(made->body);
    }
    dGeomSetBody(made->geom, made->body);
    dGeomSetOffsetQuaternion(made->geom, (dQuaternion){turn.w, turn.x, turn.y, turn.z});
}

bool seam_ode_add_body(void *self, uint32_t id, const seam_body_desc *desc, seam_error *error)
{
    ode_engine *engine = self;
    if (!seam_reserve(&engine->allocator, &engine->bodies, &engine->body_capacity, (size_t)id + 1,
                      sizeof(ode_body)) ||
        !seam_reserve(&engine->allocator, &engine->touches, &engine->touch_capacity,
                      2 * (size_t)id + 2, sizeof(seam_touch))) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    while (engine->body_count <= id) {
        engine->bodies[engine->body_count++] = (ode_body){0};
    }
    ode_body *made = &engine->bodies[id];
    made->desc = *desc;
    made->geom = make_geom(engine, made, &desc->collider);
    if (made->geom == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    dGeomSetData(made->geom, (void *)(uintptr_t)id); // NOLINT(performance-no-int-to-ptr)
    if (desc->motion != SEAM_MOTION_STATIC) {
        give_body(engine, made);
    }
    seam_ode_set_state(self, id, &desc->state);
    return true;
}

void seam_ode_remove_body(void *self, uint32_t id)
{
    const ode_engine *engine = self;
    ode_body *body = &engine->bodies[id];
    dGeomDestroy(body->geom);
    if (body->body != NULL) {
        dBodyDestroy(body->body);
    }
    if (body->mesh != NULL) {
        dGeomTriMeshDataDestroy(body->mesh);
    }
    seam_free(&engine->allocator, body->triangles);
    *body = (ode_body){0};
}

// ---- State ----

void seam_ode_set_state(void *self, uint32_t id, const seam_body_state *state)
{
    ode_body *body = &((ode_engine *)self)->bodies[id];
    const seam_vec3 place = state->position;
    if (body->body == NULL) {
        const seam_quat turn = seam_quat_multiply(state->rotation, geom_turn(&body->desc.collider));
        body->desc.state = (seam_body_state){.position = place, .rotation = state->rotation};
        dGeomSetPosition(body->geom, place.x, place.y, place.z);
        dGeomSetQuaternion(body->geom, (dQuaternion){turn.w, turn.x, turn.y, turn.z});
        return;
    }
    const seam_quat turn = state->rotation;
    const seam_vec3 spin = state->angular_velocity;
    dBodySetPosition(body->body, place.x, place.y, place.z);
    dBodySetQuaternion(body->body, (dQuaternion){turn.w, turn.x, turn.y, turn.z});
    dBodySetLinearVel(body->body, state->velocity.x, state->velocity.y, state->velocity.z);
    dBodySetAngularVel(body->body, spin.x, spin.y, spin.z);
    seam_ode_settle(body, 0);
    if (state->is_asleep && dBodyGetAutoDisableFlag(body->body)) {
        dBodyDisable(body->body);
    } else {
        dBodyEnable(body->body);
    }
}

void seam_ode_get_state(void *self, uint32_t id, seam_body_state *state)
{
    const ode_body *body = &((ode_engine *)self)->bodies[id];
    if (body->body == NULL) {
        *state = body->desc.state;
        return;
    }
    const dReal *turn = dBodyGetQuaternion(body->body);
    *state = (seam_body_state){
        .position = ode_vector(dBodyGetPosition(body->body)),
        .rotation = {(float)turn[1], (float)turn[2], (float)turn[3], (float)turn[0]},
        .velocity = ode_vector(dBodyGetLinearVel(body->body)),
        .angular_velocity = ode_vector(dBodyGetAngularVel(body->body)),
        .is_asleep = !dBodyIsEnabled(body->body),
    };
}

void seam_ode_set_surface(void *self, uint32_t id, float friction, float restitution)
{
    seam_body_desc *desc = &((ode_engine *)self)->bodies[id].desc;
    desc->friction = friction;
    desc->restitution = restitution;
}

void seam_ode_apply_impulse(void *self, uint32_t id, seam_vec3 linear, seam_vec3 angular)
{
    const ode_body *body = &((ode_engine *)self)->bodies[id];
    dMass mass;
    dBodyGetMass(body->body, &mass);
    // In the body's own space its inertia is diagonal.
    dVector3 local;
    dVector3 spin;
    dBodyVectorFromWorld(body->body, angular.x, angular.y, angular.z, local);
    dBodyVectorToWorld(body->body, local[0] / mass.I[0], local[1] / mass.I[5],
                       local[2] / mass.I[10], spin);
    const dReal *speed = dBodyGetLinearVel(body->body);
    const dReal *turn = dBodyGetAngularVel(body->body);
    dBodySetLinearVel(body->body, speed[0] + linear.x / mass.mass, speed[1] + linear.y / mass.mass,
                      speed[2] + linear.z / mass.mass);
    dBodySetAngularVel(body->body, turn[0] + spin[0], turn[1] + spin[1], turn[2] + spin[2]);
    dBodyEnable(body->body);
    seam_ode_settle(body, 0);
}

static dReal limited(dReal value, dReal most)
{
    return fmax(fmin(value, most), -most);
}

void seam_ode_settle(const ode_body *body, float seconds)
{
    if (body->body == NULL || body->desc.motion != SEAM_MOTION_DYNAMIC) {
        return;
    }
    const dReal kept = 1 / (1 + (dReal)seconds * body->desc.linear_damping);
    const dReal spun = 1 / (1 + (dReal)seconds * body->desc.angular_damping);
    const dReal tipped = body->desc.locks_rotation ? 0 : spun;
    const dReal *speed = dBodyGetLinearVel(body->body);
    const dReal *turn = dBodyGetAngularVel(body->body);
    dBodySetLinearVel(body->body, limited(speed[0] * kept, FASTEST),
                      limited(speed[1] * kept, FASTEST), limited(speed[2] * kept, FASTEST));
    dBodySetAngularVel(body->body, limited(turn[0] * tipped, FASTEST_TURN),
                       limited(turn[1] * spun, FASTEST_TURN),
                       limited(turn[2] * tipped, FASTEST_TURN));
}
