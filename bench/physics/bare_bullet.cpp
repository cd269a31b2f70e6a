#include "bare_bullet.h"

#include <btBulletDynamicsCommon.h>

#include <deque>

struct bare_bullet {
    std::deque<btBoxShape> shapes;
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

// The settings are those of adapters/bullet/solver.cpp, as far as Bullet has them.
bare_bullet *bare_bullet_create(void)
{
    auto *self = new bare_bullet;
    self->world.setGravity(btVector3(0, -STAGE_GRAVITY, 0));
    btContactSolverInfo &info = self->world.getSolverInfo();
    info.m_numIterations = 24;
    info.m_leastSquaresResidualThreshold = 1e-3 * 1e-3;
    info.m_minimumSolverBatchSize = 1;
    info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    info.m_restitutionVelocityThreshold = 1;
    return self;
}

void bare_bullet_destroy(bare_bullet *self)
{
    delete self;
}

void bare_bullet_add(bare_bullet *self, const seam_body_desc *desc)
{
    const seam_vec3 size = desc->collider.size;
    const seam_vec3 place = desc->state.position;
    const btVector3 half = btVector3(size.x, size.y, size.z) / 2;
    if (self->shapes.empty() || self->shapes.back().getHalfExtentsWithMargin() != half) {
        self->shapes.emplace_back(half);
    }
    const btScalar mass = desc->motion == SEAM_MOTION_STATIC ? 0 : desc->mass;
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &self->shapes.back());
    self->shapes.back().calculateLocalInertia(mass, info.m_localInertia);
    info.m_startWorldTransform.setOrigin(btVector3(place.x, place.y, place.z));
    // Bullet multiplies the surfaces of two bodies, and its damping is the share lost in a second.
    info.m_friction = btSqrt(desc->friction);
    info.m_restitution = btSqrt(desc->restitution);
    info.m_angularDamping = 1 - btExp(-desc->angular_damping);
    btRigidBody &body = self->bodies.emplace_back(info);
    body.setFlags(0);
    if (mass > 0) {
        body.setActivationState(DISABLE_DEACTIVATION);
    }
    self->world.addRigidBody(&body);
}

void bare_bullet_step(bare_bullet *self)
{
    self->world.stepSimulation(STAGE_STEP, 0);
}

float bare_bullet_height(const bare_bullet *self)
{
    return float(self->bodies.back().getWorldTransform().getOrigin().y());
}
