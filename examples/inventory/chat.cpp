#include "chat.hpp"

#include <numeric>

namespace inventory {
namespace {

constexpr uint32_t page = 30;
constexpr uint32_t first_serial = 3000;

struct Line {
    std::string_view speaker;
    Color color;
    std::string_view text;
};

constexpr Line lines[] = {
    {"Borin", rgb(0xFF9C7C), "Anyone for Karn Keep tonight?"},
    {"Isolde", rgb(0x8CC4FF), "Only if someone else carries the key. Last time it bit me."},
    {"Fenn", rgb(0x62CC72), "In."},
    {"Borin", rgb(0xFF9C7C), "Bring tonics. Old Maud has doubled her prices again, so bring hers if you can."},
    {"Cassia", rgb(0xBC78FF), "Selling a ruby. Slightly haunted."},
    {"Fenn", rgb(0x62CC72), "How slightly?"},
    {"Cassia", rgb(0xBC78FF), "It only screams at night."},
};

} // namespace

Chat::Chat(Views& views, const Art& art, Node parent)
    : views_(views), art_(art), messages_(page),
      panel_(panel(parent.column()).size(fill(), fill()).margin({6, 0, 0, 0}).padding({4, 2, 6, 0})),
      title_(panel_.row().width(fill()).padding({0, 10, 0, 12}).align(Align::Center).reverse()),
      live_(views, title_, "", true),
      list_(views, panel_, *this,
            {.style = {.width = fill(), .height = fill(), .padding = {4, 12, 4, 12}, .gap = 6},
             .count = page,
             .sizing = Sizing::Measured,
             .row_size = 40,
             .stick_to_end = true,
             .shift = {0.25F},
             .scrollbars = Scrollbars::WhileMoving}) {
    std::iota(messages_.begin(), messages_.end(), first_serial);
    art.heading(title_, "Guild chat", 15).width(fill());
    build(views.ui(), live_).gap(0);
    build(views.ui(), list_).name("Chat").clip({.softness = {0, 12}});
}

void Chat::create(NodeId cell, uint32_t /*kind*/) {
    const Node row = build(views_.ui(), cell);
    art_.figure(row, "", 12);
    art_.body(row, "", 12, parchment).width(fill());
}

void Chat::bind(NodeId cell, uint32_t row) {
    Ui& ui = views_.ui();
    const Line& said = lines[messages_[row] % std::size(lines)];
    build(ui, ui.child(cell, 0)).text(said.speaker).text_color(said.color);
    ui.set_text(ui.child(cell, 1), said.text);
}

void Chat::receive(const Signal& signal) {
    if (signal.node == list_.node() && signal.kind == Signal::Kind::NearStart && messages_.front() >= page) {
        for (uint32_t older = 0; older < page; ++older) {
            messages_.push_front(messages_.front() - 1);
        }
        list_.insert(0, page);
    }
}

void Chat::update(float seconds) {
    until_next_ -= seconds;
    if (live_.is_on() && until_next_ <= 0) {
        until_next_ = 3;
        messages_.push_back(messages_.back() + 1);
        list_.insert(list_.count());
    }
}

} // namespace inventory
