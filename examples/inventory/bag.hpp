#pragma once

#include "items.hpp"

#include <vector>

namespace inventory {

/// The inventory window: what is worn, a scrolling grid of what is carried, and a card for the chosen item.
class Bag {
public:
    Bag(Ui& ui, const Art& art, Node parent);

    void toggle() { is_open_ = !is_open_; }
    void click(NodeId node);
    void scroll(float units) { scroll_goal_ += units; }
    void update(float seconds);

private:
    /// The parts of a square that shows an item.
    struct Slot {
        Node frame, glow, icon, count;
    };

    Slot add_slot(Node parent) const;
    void add_worn(Node parent);
    void add_grid(Node parent);
    void add_card(Node parent);
    /// An index past the items shows an empty slot.
    void show(const Slot& slot, size_t item) const;
    void show_card() const;
    /// Describes everything again. Gesso redoes only what comes out different.
    void refresh();
    void act();
    bool is_worn(size_t item) const;
    Node at(NodeId node) const { return build(ui_, node); }

    Ui& ui_;
    const Art& art_;

    std::vector<Item> items_{std::begin(starting_items), std::end(starting_items)};
    std::array<size_t, worn_kinds> worn_{};
    std::vector<size_t> listed_; ///< The items of the open tab.
    size_t chosen_ = 0;
    size_t tab_ = 0;
    int purse_ = 12480;
    bool is_open_ = true;
    float openness_ = 1;
    float scroll_ = 0;
    float scroll_goal_ = 0;

    std::vector<Slot> slots_, worn_slots_;
    std::vector<NodeId> tabs_;
    NodeId window_, close_, view_, grid_, thumb_, purse_label_, load_label_, power_, attack_, defence_;
    struct {
        NodeId glow, icon, name, kind, attack, defence, price, lore, button, action;
    } card_;
};

} // namespace inventory
