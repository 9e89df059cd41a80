#pragma once

#include "art.hpp"

#include <gesso/widgets.hpp>

#include <deque>

namespace inventory {

/// The guild's chat: rows as tall as their wrapped text. It follows the newest, and fetches older ones on demand.
class Chat final : ListSource {
public:
    Chat(Views& views, const Art& art, Node parent);

    void receive(const Signal& signal);
    void update(float seconds);

private:
    void create(NodeId cell, uint32_t kind) override;
    void bind(NodeId cell, uint32_t row) override;

    Views& views_;
    const Art& art_;
    std::deque<uint32_t> messages_; ///< Serial numbers, which stand in for a server's messages.
    float until_next_ = 0.5F;

    Node panel_;
    Node title_;
    Toggle live_;
    ListView list_;
};

} // namespace inventory
