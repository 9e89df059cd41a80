#pragma once

#include "items.hpp"

#include <gesso/widgets.hpp>

#include <memory>
#include <vector>

namespace inventory {

/// The inventory window: what is worn, a scrolling grid of what is carried, and a card for the chosen item.
class Bag final : ListSource {
public:
    Bag(Views& views, const Art& art, Node parent);

    void toggle();
    void click(NodeId node);
    void receive(const Signal& signal);
    /// The grid's cell for this slot, or no node if it is out of view.
    NodeId slot(uint32_t index) const { return grid_->cell_of(index); }

private:
    /// The parts of a square that shows an item.
    struct Slot {
        Node frame, glow, icon, count;
    };

    void create(NodeId cell, uint32_t kind) override;
    void bind(NodeId cell, uint32_t row) override;
    Slot fill_slot(Node frame) const;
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

    Views& views_;
    Ui& ui_;
    const Art& art_;

    std::vector<Item> items_{std::begin(starting_items), std::end(starting_items)};
    std::array<size_t, worn_kinds> worn_{};
    std::vector<size_t> listed_; ///< The items of the open tab.
    size_t chosen_ = 0;
    size_t tab_ = 0;
    int purse_ = 12480;
    bool is_open_ = true;

    std::vector<Slot> slots_, worn_slots_;
    std::unique_ptr<GridView> grid_;
    std::unique_ptr<Dropdown> order_;
    std::vector<NodeId> tabs_;
    NodeId window_, close_, purse_label_, load_label_, power_, attack_, defence_;
    struct {
        NodeId glow, icon, name, kind, attack, defence, price, lore, button, action;
    } card_;
};

} // namespace inventory
