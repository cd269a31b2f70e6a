#include "tree.hpp"

#include <utility>

namespace seam_bullet
{

Region Region::around(const btDbvtVolume &box, btScalar margin)
{
    return {box.Center(), box.Extents() + btVector3(margin, margin, margin)};
}

Region Region::seen_from(const btTransform &pose) const
{
    return {pose.invXform(centre), half * pose.getBasis().absolute(), direction * pose.getBasis(),
            length};
}

static btScalar area_around(const btDbvtNode *a, const btDbvtNode *b)
{
    btDbvtVolume both;
    Merge(a->volume, b->volume, both);
    const btVector3 size = both.Lengths();
    return size.x() * size.y() + size.y() * size.z() + size.z() * size.x();
}

/// Swaps a child with a grandchild, if that makes the box between them smaller.
static void rotate(btDbvtNode *node)
{
    btDbvtNode **child = nullptr;
    btDbvtNode **grandchild = nullptr;
    btScalar best_gain = 0;
    for (int side = 0; side < 2; side++) {
        btDbvtNode *branch = node->childs[side];
        for (int i = 0; i < 2 && branch->isinternal(); i++) {
            const btScalar gain = area_around(branch, branch) -
                                  area_around(node->childs[1 - side], branch->childs[1 - i]);
            if (gain > best_gain) {
                best_gain = gain;
                child = &node->childs[1 - side];
                grandchild = &branch->childs[i];
            }
        }
    }
    if (child != nullptr) {
        btDbvtNode *branch = (*grandchild)->parent;
        std::swap((*child)->parent, (*grandchild)->parent);
        std::swap(*child, *grandchild);
        Merge(branch->childs[0]->volume, branch->childs[1]->volume, branch->volume);
    }
}

/// Left to itself, btDbvt makes a list of boxes that come in a row.
static void balance_above(const btDbvtNode *leaf)
{
    for (btDbvtNode *node = leaf->parent; node != nullptr; node = node->parent) {
        rotate(node);
    }
}

btDbvtNode *Tree::insert(const btDbvtVolume &box, void *item)
{
    btDbvtNode *leaf = boxes.insert(box, item);
    balance_above(leaf);
    return leaf;
}

void Tree::move(btDbvtNode *leaf, btDbvtVolume box)
{
    boxes.update(leaf, box);
    balance_above(leaf);
}

void Tree::remove(btDbvtNode *leaf)
{
    boxes.remove(leaf);
}

} // namespace seam_bullet
