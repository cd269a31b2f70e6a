#include "tree.hpp"

#include <utility>

namespace seam_adapter_bullet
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

static void refit(btDbvtNode *from)
{
    for (btDbvtNode *node = from; node != nullptr; node = node->parent) {
        Merge(node->childs[0]->volume, node->childs[1]->volume, node->volume);
        rotate(node);
    }
}

/// The least area that putting a leaf under a node, or beside another leaf, adds to the tree.
static btScalar cost_of(const btDbvtNode *leaf, const btDbvtNode *node)
{
    return area_around(leaf, node) -
           (node->isleaf() ? 0 : area_around(node, node) - area_around(leaf, leaf));
}

btDbvtNode *Tree::take_node()
{
    return spare != nullptr ? std::exchange(spare, spare->parent) : &nodes.emplace_front();
}

void Tree::give_back(btDbvtNode *node)
{
    node->parent = std::exchange(spare, node);
}

void Tree::replace(const btDbvtNode *node, btDbvtNode *by)
{
    btDbvtNode *parent = by->parent = node->parent;
    (parent != nullptr ? parent->childs[parent->childs[1] == node ? 1 : 0] : root) = by;
}

btDbvtNode *Tree::insert(const btDbvtVolume &box, void *item)
{
    btDbvtNode *leaf = take_node();
    leaf->volume = box;
    leaf->parent = leaf->childs[1] = nullptr;
    leaf->data = item;
    if (root == nullptr) {
        return root = leaf;
    }
    btDbvtNode *sibling = root;
    while (sibling->isinternal()) {
        btDbvtNode *const *children = sibling->childs;
        const btScalar saving = cost_of(leaf, children[0]) - cost_of(leaf, children[1]);
        sibling = children[saving != 0 ? int(saving > 0)
                                       : Select(box, children[0]->volume, children[1]->volume)];
    }
    btDbvtNode *branch = take_node();
    replace(sibling, branch);
    branch->childs[0] = sibling;
    branch->childs[1] = leaf;
    sibling->parent = leaf->parent = branch;
    refit(branch);
    return leaf;
}

void Tree::remove(btDbvtNode *leaf)
{
    if (btDbvtNode *branch = leaf->parent) {
        replace(branch, branch->childs[branch->childs[0] == leaf ? 1 : 0]);
        refit(branch->parent);
        give_back(branch);
    } else {
        root = nullptr;
    }
    give_back(leaf);
}

} // namespace seam_adapter_bullet
