// Finding what is near, in a tree of boxes. btDbvt places a box by its centre alone, and so makes a
// list of boxes that come in a row or lie on a large floor. This places it by area.
#ifndef SEAM_BULLET_TREE_HPP
#define SEAM_BULLET_TREE_HPP

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <forward_list>

namespace seam_adapter_bullet
{

/// The space that a box passes through. With a length of 0 it stands still.
struct Region {
    btVector3 centre, half;
    btVector3 direction{0, 0, 0};
    btScalar length = 0;

    static Region around(const btDbvtVolume &box, btScalar margin);
    Region seen_from(const btTransform &pose) const;
    bool meets(const btDbvtVolume &box) const;
};

class Tree
{
  public:
    btDbvtNode *insert(const btDbvtVolume &box, void *item);

    void remove(btDbvtNode *leaf);

    /// `visit` may shorten the region, and may search again, since the walk needs no stack.
    template <class Item, class Visit> void search(const Region &region, Visit visit) const
    {
        const btDbvtNode *node = root;
        while (node != nullptr) {
            if (region.meets(node->volume)) {
                if (node->isinternal()) {
                    node = node->childs[0];
                    continue;
                }
                visit(*static_cast<Item *>(node->data));
            }
            while (node->parent != nullptr && node == node->parent->childs[1]) {
                node = node->parent;
            }
            node = node->parent != nullptr ? node->parent->childs[1] : nullptr;
        }
    }

  private:
    btDbvtNode *take_node();
    void give_back(btDbvtNode *node);
    void replace(const btDbvtNode *node, btDbvtNode *by);

    btDbvtNode *root = nullptr;
    btDbvtNode *spare = nullptr; ///< A list, by `parent`.
    std::forward_list<btDbvtNode> nodes;
};

inline bool Region::meets(const btDbvtVolume &box) const
{
    btScalar enters = 0;
    btScalar leaves = length;
    for (int axis = 0; axis < 3; axis++) {
        const btScalar low = box.Mins()[axis] - half[axis] - centre[axis];
        const btScalar high = box.Maxs()[axis] + half[axis] - centre[axis];
        if (direction[axis] != 0) {
            const btScalar scale = 1 / direction[axis];
            enters = btMax(enters, btMin(low * scale, high * scale));
            leaves = btMin(leaves, btMax(low * scale, high * scale));
        } else if (low > 0 || high < 0) {
            return false;
        }
    }
    return enters <= leaves;
}

} // namespace seam_adapter_bullet

#endif
