#include "world.hpp"

#include <cstdlib>
#include <utility>
#define TUNE(n, d)                                                                                 \
    ([] {                                                                                          \
        static const double v = getenv(n) ? atof(getenv(n)) : d;                                   \
        return v;                                                                                  \
    }())
namespace seam_bullet
{

/// Bodies may sink this far into each other, so that a contact at rest needs no correcting.
#define SLOP TUNE("SLOP", TOUCH / 4)

/// The most overlap that one step works on, so that bodies that are put in each other part gently.
constexpr btScalar DEEPEST = 0.25;

// Copies spare the counter that btRigidBody's constructor raises, which all threads would share.
const btRigidBody &blank_rigid_body()
{
    static const btRigidBody blank = [] {
        btRigidBody body(0, nullptr, nullptr);
        body.setFlags(0);
        return body;
    }();
    return blank;
}

static btContactSolverInfo settings_for(const Island &island, btScalar seconds,
                                        const btVector3 &gravity)
{
    btContactSolverInfo info;
    info.m_timeStep = seconds;
    info.m_numIterations = island.joints.empty() ? TUNE("IT", 10) : TUNE("JIT", 40);
    info.m_leastSquaresResidualThreshold = TUNE("RES", 1e-10);
    info.m_solverMode = SOLVER_USE_2_FRICTION_DIRECTIONS | int(TUNE("MODE", 0));
    info.m_splitImpulsePenetrationThreshold = TUNE("SPLIT", 0);
    info.m_splitImpulseTurnErp = TUNE("TERP", 1);
    info.m_erp2 = TUNE("ERP", 0.2);
    // What gravity adds in a step or two is no reason to bounce.
    info.m_restitutionVelocityThreshold = btMax(btScalar(1), 2 * gravity.length() * seconds);
    return info;
}

void Solver::solve(const Island &given, btScalar seconds, const btVector3 &gravity)
{
    island = &given;
    objects.clear();
    for (Body *body : island->bodies) {
        btRigidBody &rigid = body->rigid;
        const btScalar kept = 1 / (1 + body->desc.linear_damping * seconds);
        rigid.setLinearVelocity(rigid.getLinearVelocity() * kept);
        rigid.setAngularVelocity(rigid.getAngularVelocity() /
                                 (1 + body->desc.angular_damping * seconds));
        rigid.clearForces();
        rigid.applyCentralForce(gravity * (body->desc.mass * kept));
        objects.push_back(&rigid);
    }
    constraints.assign(island->joints.begin(), island->joints.end());
    solveGroup(objects.data(), int(objects.size()), nullptr, 0, constraints.data(),
               int(constraints.size()), settings_for(given, seconds, gravity), nullptr, nullptr);
}

// ---- Rows ----

void Solver::warm_start(btSolverConstraint &row, btScalar impulse)
{
    btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
    btSolverBody &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    row.m_appliedImpulse = impulse;
    a.internalApplyImpulse(row.m_contactNormal1 * a.m_invMass, row.m_angularComponentA, impulse);
    b.internalApplyImpulse(row.m_contactNormal2 * b.m_invMass, row.m_angularComponentB, impulse);
}

void Solver::convertJoints(btTypedConstraint **given, int count, const btContactSolverInfo &info)
{
    btSequentialImpulseConstraintSolver::convertJoints(given, count, info);
    int next = 0;
    for (Joint *joint : island->joints) {
        for (int i = 0; i < joint->row_count; i++) {
            btSolverConstraint &row = m_tmpSolverNonContactConstraintPool[next++];
            // Bullet leaves a row's softness out of its mass, with which a soft spring diverges.
            const btScalar share = 1 / (1 + row.m_cfm * row.m_jacDiagABInv);
            row.m_rhs *= share;
            row.m_jacDiagABInv *= share;
            row.m_cfm *= row.m_jacDiagABInv;
            warm_start(row, joint->forces[i] * info.m_timeStep);
        }
    }
}

void Solver::add_contact(const Pair &pair, Contact &contact, const btContactSolverInfo &info)
{
    Body &first = *pair.bodies[0];
    Body &second = *pair.bodies[1];
    const btMatrix3x3 &basis = second.pose().getBasis();
    const btVector3 normal = basis * contact.normal;
    const btVector3 on_second = second.pose()(contact.point);
    const btVector3 on_first = first.pose()(contact.on_first);
    const btScalar gap = (on_first - on_second).dot(normal);
    const btVector3 arms[] = {on_first - first.pose().getOrigin(),
                              on_first - second.pose().getOrigin()};
    const btVector3 velocity = first.rigid.getVelocityInLocalPoint(arms[0]) -
                               second.rigid.getVelocityInLocalPoint(arms[1]);
    const bool is_impact = velocity.dot(normal) < -info.m_restitutionVelocityThreshold;
    const btScalar force = std::exchange(contact.force, 0);
    const btVector3 friction = basis * std::exchange(contact.friction, btVector3(0, 0, 0));
    if (is_impact && gap > TOUCH) {
        // It bounces once it has arrived, and it may yet pass by.
        return;
    }
    btManifoldPoint point;
    point.m_normalWorldOnB = normal;
    point.m_distance1 =
        gap > 0 ? (is_impact ? 0 : gap) : btClamped(gap + SLOP, -DEEPEST, btScalar(0));
    point.m_combinedFriction = (first.desc.friction + second.desc.friction) / 2;
    point.m_combinedRestitution = (first.desc.restitution + second.desc.restitution) / 2;

    const int index = m_tmpSolverContactConstraintPool.size();
    btSolverConstraint &row = m_tmpSolverContactConstraintPool.expandNonInitializing();
    const int a = row.m_solverBodyIdA = getOrInitSolverBody(first.rigid, info.m_timeStep);
    const int b = row.m_solverBodyIdB = getOrInitSolverBody(second.rigid, info.m_timeStep);
    btScalar relaxation = 1;
    setupContactConstraint(row, a, b, point, info, relaxation, arms[0], arms[1]);
    // Bullet skips the friction of a contact that bears nothing, and would keep its warm start.
    row.m_lowerLimit = 1e-30;
    row.m_upperLimit = SIMD_INFINITY;
    warm_start(row, force * info.m_timeStep * TUNE("WARM", 1));
    sources.push_back({&contact, &basis, is_impact});

    // With one direction along the slide, friction is the same whichever way a body goes.
    btVector3 tangents[2];
    const btVector3 slide = velocity - normal * velocity.dot(normal);
    btPlaneSpace1(normal, tangents[0], tangents[1]);
    if (slide.length2() > TUNE("SLIDE", 1e-4)) {
        tangents[0] = slide.normalized();
        tangents[1] = normal.cross(tangents[0]);
    }
    for (const btVector3 &tangent : tangents) {
        warm_start(addFrictionConstraint(tangent, a, b, index, point, arms[0], arms[1],
                                         &first.rigid, &second.rigid, relaxation, info),
                   friction.dot(tangent) * info.m_timeStep * TUNE("FWARM", 1));
    }
}

void Solver::convertContacts(btPersistentManifold ** /*manifolds*/, int /*count*/,
                             const btContactSolverInfo &info)
{
    sources.clear();
    for (Pair *pair : island->pairs) {
        for (Contact &contact : pair->contacts) {
            add_contact(*pair, contact, info);
        }
    }
}

// ---- Overlaps. Bullet's own pass over them counts its work in a global. ----

/// Returns the speed that it added.
btScalar Solver::push_apart(btSolverConstraint &row)
{
    btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
    btSolverBody &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    const btScalar speed = row.m_contactNormal1.dot(a.m_pushVelocity) +
                           row.m_relpos1CrossNormal.dot(a.m_turnVelocity) +
                           row.m_contactNormal2.dot(b.m_pushVelocity) +
                           row.m_relpos2CrossNormal.dot(b.m_turnVelocity);
    const btScalar change = btMax(row.m_rhsPenetration - speed * row.m_jacDiagABInv,
                                  -btScalar(row.m_appliedPushImpulse));
    row.m_appliedPushImpulse = row.m_appliedPushImpulse + change;
    a.internalApplyPushImpulse(row.m_contactNormal1 * a.m_invMass, row.m_angularComponentA, change);
    b.internalApplyPushImpulse(row.m_contactNormal2 * b.m_invMass, row.m_angularComponentB, change);
    return btFabs(change) / row.m_jacDiagABInv;
}

void Solver::solveGroupCacheFriendlySplitImpulseIterations(btCollisionObject **, int,
                                                           btPersistentManifold **, int,
                                                           btTypedConstraint **, int,
                                                           const btContactSolverInfo &info,
                                                           btIDebugDraw *)
{
    const btScalar settled = TUNE("SETTLED", 1e-3);
    btScalar most = settled;
    for (int pass = 0; pass < info.m_numIterations && most >= settled; pass++) {
        most = 0;
        for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); i++) {
            most = btMax(most, push_apart(m_tmpSolverContactConstraintPool[i]));
        }
    }
}

// ---- Results ----

btScalar Solver::solveGroupCacheFriendlyFinish(btCollisionObject **given, int count,
                                               const btContactSolverInfo &info)
{
    for (int i = 0; i < int(sources.size()); i++) {
        // An impact is over at once, so it is no guess for the next step.
        const btScalar scale = sources[i].is_impact ? 0 : 1 / info.m_timeStep;
        const btSolverConstraint *friction = &m_tmpSolverContactFrictionConstraintPool[2 * i];
        Contact &contact = *sources[i].contact;
        contact.force = m_tmpSolverContactConstraintPool[i].m_appliedImpulse * scale;
        contact.friction = (friction[0].m_contactNormal1 * friction[0].m_appliedImpulse +
                            friction[1].m_contactNormal1 * friction[1].m_appliedImpulse) *
                           *sources[i].basis * scale;
    }
    int next = 0;
    for (Joint *joint : island->joints) {
        joint->load.setZero();
        for (int i = 0; i < joint->row_count; i++) {
            const btSolverConstraint &row = m_tmpSolverNonContactConstraintPool[next++];
            joint->forces[i] = row.m_appliedImpulse / info.m_timeStep;
            joint->load += row.m_contactNormal1 * joint->forces[i];
        }
    }
    return btSequentialImpulseConstraintSolver::solveGroupCacheFriendlyFinish(given, count, info);
}

} // namespace seam_bullet
