#include "world.hpp"

#include <utility>

namespace seam_adapter_bullet
{

/// The most passes over an island's rows, and the change of speed below which they end sooner.
/// bench/physics/bare_bullet.cpp has the same.
constexpr int VELOCITY_PASSES = 24;
constexpr btScalar VELOCITY_SETTLED = 1e-3;
constexpr int POSITION_PASSES = 10;
constexpr btScalar POSITION_SETTLED = 1e-2;

/// Bodies may sink this far into each other, so that a contact at rest needs no correcting.
constexpr btScalar SLOP = TOUCH / 4;

/// A contact that bears a load counts as closed up to this gap, and is closed by position. Were it
/// closed by speed, each sway of a stack would feed the next.
constexpr btScalar HELD = 2 * TOUCH;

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

// ---- Rows ----

void Solver::apply(btSolverConstraint &row, btScalar impulse)
{
    btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
    btSolverBody &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    row.m_appliedImpulse = row.m_appliedImpulse + impulse;
    a.internalApplyImpulse(row.m_contactNormal1 * a.m_invMass, row.m_angularComponentA, impulse);
    b.internalApplyImpulse(row.m_contactNormal2 * b.m_invMass, row.m_angularComponentB, impulse);
}

void Solver::prepare_joints(const Island &island)
{
    int next = 0;
    for (const Joint *joint : island.joints) {
        for (int i = 0; i < joint->row_count; i++) {
            btSolverConstraint &row = m_tmpSolverNonContactConstraintPool[next++];
            // Bullet leaves a row's softness out of its mass, with which a soft spring diverges.
            const btScalar share = 1 / (1 + row.m_cfm * row.m_jacDiagABInv);
            row.m_rhs *= share;
            row.m_jacDiagABInv *= share;
            row.m_cfm *= row.m_jacDiagABInv;
            apply(row, joint->forces[i] * info.m_timeStep);
        }
    }
}

/// With one direction along the slide, friction is the same whichever way a body goes.
void Solver::add_friction(const Pair &pair, btManifoldPoint &point, const btVector3 arms[2],
                          const btVector3 &velocity, const btVector3 &force)
{
    const btScalar least_slide = 0.05;
    const btVector3 &normal = point.m_normalWorldOnB;
    const btVector3 slide = velocity - normal * velocity.dot(normal);
    btVector3 tangents[2];
    btPlaneSpace1(normal, tangents[0], tangents[1]);
    if (slide.length2() > least_slide * least_slide) {
        tangents[0] = slide.normalized();
        tangents[1] = normal.cross(tangents[0]);
    }
    const int index = m_tmpSolverContactConstraintPool.size() - 1;
    const btSolverConstraint &row = m_tmpSolverContactConstraintPool[index];
    for (const btVector3 &tangent : tangents) {
        apply(addFrictionConstraint(tangent, row.m_solverBodyIdA, row.m_solverBodyIdB, index, point,
                                    arms[0], arms[1], &pair.bodies[0]->rigid,
                                    &pair.bodies[1]->rigid, 1, info),
              force.dot(tangent) * info.m_timeStep);
    }
}

void Solver::add_contact(const Pair &pair, Contact &contact)
{
    Body &first = *pair.bodies[0];
    Body &second = *pair.bodies[1];
    const btMatrix3x3 &basis = second.pose().getBasis();
    const btVector3 normal = basis * contact.normal;
    const btVector3 place = first.pose()(contact.on_first);
    const btScalar gap = (place - second.pose()(contact.point)).dot(normal);
    const btVector3 arms[] = {place - first.pose().getOrigin(), place - second.pose().getOrigin()};
    const btVector3 velocity = first.rigid.getVelocityInLocalPoint(arms[0]) -
                               second.rigid.getVelocityInLocalPoint(arms[1]);
    const bool is_impact =
        contact.force == 0 && velocity.dot(normal) < -info.m_restitutionVelocityThreshold;
    if (is_impact && !pair.is_touching) {
        // It bounces once it has arrived, and it may yet pass by.
        return;
    }
    const bool is_held = contact.force > 0 && gap > 0 && gap < HELD;
    btManifoldPoint point;
    point.m_normalWorldOnB = normal;
    point.m_distance1 =
        gap < 0 ? btClamped(gap + SLOP, -DEEPEST, btScalar(0)) : (is_impact || is_held ? 0 : gap);
    point.m_combinedFriction = (first.desc.friction + second.desc.friction) / 2;
    point.m_combinedRestitution =
        is_impact ? (first.desc.restitution + second.desc.restitution) / 2 : 0;

    btSolverConstraint &row = m_tmpSolverContactConstraintPool.expandNonInitializing();
    row.m_solverBodyIdA = getOrInitSolverBody(first.rigid, info.m_timeStep);
    row.m_solverBodyIdB = getOrInitSolverBody(second.rigid, info.m_timeStep);
    btScalar relaxation = 1;
    setupContactConstraint(row, row.m_solverBodyIdA, row.m_solverBodyIdB, point, info, relaxation,
                           arms[0], arms[1]);
    row.m_upperLimit = SIMD_INFINITY;
    if (is_held) {
        row.m_rhsPenetration = -gap * info.m_erp2 / info.m_timeStep * row.m_jacDiagABInv;
    }
    apply(row, contact.force * info.m_timeStep);
    add_friction(pair, point, arms, velocity, basis * contact.friction);
    sources.push_back({&contact, &basis, is_impact, is_held});
}

// ---- Positions. Bullet's own pass over them counts its work in a global. ----

/// Returns the speed that it added. A contact that is held may pull.
btScalar Solver::push_apart(btSolverConstraint &row, bool is_held)
{
    btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
    btSolverBody &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    const btScalar speed = row.m_contactNormal1.dot(a.m_pushVelocity) +
                           row.m_relpos1CrossNormal.dot(a.m_turnVelocity) +
                           row.m_contactNormal2.dot(b.m_pushVelocity) +
                           row.m_relpos2CrossNormal.dot(b.m_turnVelocity);
    const btScalar change = btMax(row.m_rhsPenetration - speed * row.m_jacDiagABInv,
                                  is_held ? -SIMD_INFINITY : -btScalar(row.m_appliedPushImpulse));
    row.m_appliedPushImpulse = row.m_appliedPushImpulse + change;
    a.internalApplyPushImpulse(row.m_contactNormal1 * a.m_invMass, row.m_angularComponentA, change);
    b.internalApplyPushImpulse(row.m_contactNormal2 * b.m_invMass, row.m_angularComponentB, change);
    return btFabs(change) / row.m_jacDiagABInv;
}

void Solver::solve_positions()
{
    const int count = m_tmpSolverContactConstraintPool.size();
    btScalar most = SIMD_INFINITY;
    for (int pass = 0; pass < POSITION_PASSES && most > POSITION_SETTLED; pass++) {
        most = 0;
        // There and back, so that the order of the rows tilts nothing.
        for (int i = 0; i < count; i++) {
            const int at = pass % 2 == 0 ? i : count - 1 - i;
            most =
                btMax(most, push_apart(m_tmpSolverContactConstraintPool[at], sources[at].is_held));
        }
    }
}

// ---- Velocities ----

void Solver::list_rows()
{
    drifts.clear();
    for (int i = 0; i < m_tmpSolverBodyPool.size(); i++) {
        const btSolverBody &body = m_tmpSolverBodyPool[i];
        drifts.push_back({btVector3(0, 0, 0), btVector3(0, 0, 0), body.m_deltaLinearVelocity,
                          body.m_deltaAngularVelocity});
    }
    rows.clear();
    for (btConstraintArray *pool :
         {&m_tmpSolverNonContactConstraintPool, &m_tmpSolverContactConstraintPool}) {
        for (int i = 0; i < pool->size(); i++) {
            rows.push_back({&(*pool)[i], nullptr, 0, 0});
        }
    }
    for (int i = 0; i < m_tmpSolverContactFrictionConstraintPool.size(); i++) {
        btSolverConstraint &row = m_tmpSolverContactFrictionConstraintPool[i];
        rows.push_back({&row, &m_tmpSolverContactConstraintPool[row.m_frictionIndex], 0, 0});
    }
}

/// Returns the speed that it added.
btScalar Solver::resolve(Progress &progress)
{
    btSolverConstraint &row = *progress.row;
    if (progress.normal != nullptr) {
        row.m_upperLimit = row.m_friction * progress.normal->m_appliedImpulse;
        row.m_lowerLimit = -row.m_upperLimit;
    }
    const btScalar before = row.m_appliedImpulse;
    const btScalar speed = m_resolveSingleConstraintRowGeneric(
        m_tmpSolverBodyPool[row.m_solverBodyIdA], m_tmpSolverBodyPool[row.m_solverBodyIdB], row);
    progress.change = row.m_appliedImpulse - before;
    return progress.change != 0 ? speed : 0;
}

/// Goes further the way that the passes have been going.
void Solver::carry_on(btScalar momentum)
{
    for (Progress &progress : rows) {
        const btScalar extra = momentum * progress.direction;
        progress.row->m_appliedImpulse = progress.row->m_appliedImpulse + extra;
        progress.direction = extra + progress.change;
    }
    for (int i = 0; i < m_tmpSolverBodyPool.size(); i++) {
        btSolverBody &body = m_tmpSolverBodyPool[i];
        Drift &drift = drifts[i];
        body.m_deltaLinearVelocity += drift.linear * momentum;
        body.m_deltaAngularVelocity += drift.angular * momentum;
        drift = {body.m_deltaLinearVelocity - drift.last_linear,
                 body.m_deltaAngularVelocity - drift.last_angular, body.m_deltaLinearVelocity,
                 body.m_deltaAngularVelocity};
    }
}

// The nonsmooth nonlinear conjugate gradient method. Bullet has it as btNNCGConstraintSolver, which
// takes each row's change of speed for an impulse, and so suits only masses of about 1.
void Solver::solve_velocities()
{
    list_rows();
    btScalar last_work = 0;
    for (int pass = 1;; pass++) {
        btScalar work = 0;
        btScalar most = 0;
        for (Progress &progress : rows) {
            const btScalar speed = resolve(progress);
            work += speed * progress.change;
            most = btMax(most, btFabs(speed));
        }
        if (most < VELOCITY_SETTLED || pass >= VELOCITY_PASSES) {
            return;
        }
        carry_on(work < last_work ? work / last_work : 0);
        last_work = work;
    }
}

// ---- The whole ----

void Solver::keep_forces(const Island &island)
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
    for (Joint *joint : island.joints) {
        joint->load.setZero();
        for (int i = 0; i < joint->row_count; i++) {
            const btSolverConstraint &row = m_tmpSolverNonContactConstraintPool[next++];
            joint->forces[i] = row.m_appliedImpulse / info.m_timeStep;
            joint->load += row.m_contactNormal1 * joint->forces[i];
        }
    }
}

/// Gravity stays a force, since a bounce is by the speed that a body had without it.
static void damp_and_weigh(Body &body, btScalar seconds, const btVector3 &gravity)
{
    btRigidBody &rigid = body.rigid;
    const btScalar kept = 1 / (1 + body.desc.linear_damping * seconds);
    rigid.setLinearVelocity(rigid.getLinearVelocity() * kept);
    rigid.setAngularVelocity(rigid.getAngularVelocity() /
                             (1 + body.desc.angular_damping * seconds));
    rigid.clearForces();
    rigid.applyCentralForce(gravity * (body.desc.mass * kept));
}

void Solver::solve(const Island &island, btScalar seconds, const btVector3 &gravity)
{
    info.m_timeStep = seconds;
    info.m_solverMode = SOLVER_SIMD;
    info.m_splitImpulsePenetrationThreshold = 0;
    info.m_splitImpulseTurnErp = 0.5;
    // What gravity adds in a step or two is no reason to bounce.
    info.m_restitutionVelocityThreshold = btMax(btScalar(1), 2 * gravity.length() * seconds);
    objects.clear();
    for (Body *body : island.bodies) {
        damp_and_weigh(*body, seconds, gravity);
        objects.push_back(&body->rigid);
    }
    constraints.assign(island.joints.begin(), island.joints.end());
    solveGroupCacheFriendlySetup(objects.data(), int(objects.size()), nullptr, 0,
                                 constraints.data(), int(constraints.size()), info, nullptr);
    prepare_joints(island);
    sources.clear();
    for (Pair *pair : island.pairs) {
        for (Contact &contact : pair->contacts) {
            add_contact(*pair, contact);
        }
    }
    solve_positions();
    solve_velocities();
    keep_forces(island);
    solveGroupCacheFriendlyFinish(objects.data(), int(objects.size()), info);
}

} // namespace seam_adapter_bullet
