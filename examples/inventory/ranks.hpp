#pragma once

#include "art.hpp"

#include <gesso/widgets.hpp>

namespace inventory {

/// A leaderboard of a million rows, in leagues whose headers stick. The hero climbs it.
class Ranks final : ListSource {
public:
    Ranks(Views& views, const Art& art, Node parent);

    void receive(const Signal& signal);
    void update(float seconds);

private:
    void create(NodeId cell, uint32_t kind) override;
    void bind(NodeId cell, uint32_t row) override;
    uint32_t kind_of(uint32_t row) const override { return header_of(row) == row ? 1 : 0; }
    uint32_t header_of(uint32_t row) const override;

    Ui& ui_;
    const Art& art_;
    uint32_t hero_ = 417'342; ///< A row.
    float until_climb_ = 4;

    Node panel_;
    Node title_;
    Button find_;
    ListView list_;
};

} // namespace inventory
