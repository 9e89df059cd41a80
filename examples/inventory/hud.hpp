#pragma once

#include "art.hpp"

#include <vector>

namespace inventory {

/// What stays on the screen: the hero's bars, the map, the quests and the spells.
class Hud {
public:
    /// Adds to the screen's three columns.
    Hud(const Art& art, Node left, Node middle, Node right);

    /// Does nothing while the spell cools down or mana is short.
    void cast(size_t spell);
    void click(NodeId node);
    void update(float seconds);

private:
    struct Bar {
        Node level, label;
        float value, most;
    };
    struct Spell {
        Node frame, shade, timer;
        float cooldown, left;
    };

    Bar add_bar(Node parent, Color light, Color dark, float value, float most) const;
    void add_hero(Node parent);
    void add_map(Node parent);
    void add_quests(Node parent) const;
    void add_spells(Node parent);

    const Art& art_;
    float clock_ = 0;
    std::vector<Bar> bars_; ///< Health, then mana.
    std::vector<Spell> spells_;
    std::optional<Node> land_, arrow_;
};

} // namespace inventory
