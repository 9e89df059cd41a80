#include "ranks.hpp"

#include <fmt/core.h>

namespace inventory {
namespace {

constexpr uint32_t rows = 1'000'000;
/// With its header.
constexpr uint32_t league_rows = 100;
constexpr std::array names{"Aria", "Borin", "Cassia", "Dorn", "Elowen", "Fenn",
                           "Grim", "Hale",  "Isolde", "Joss", "Kit"};
constexpr std::array crests{Icon::Sword, Icon::Bow, Icon::Staff, Icon::Shield, Icon::Axe, Icon::Dagger, Icon::Tome};

} // namespace

Ranks::Ranks(Views& views, const Art& art, Node parent)
    : ui_(views.ui()), art_(art), panel_(panel(parent.column()).size(fill(), fill()).padding({6, 1, 6, 1}).gap(6)),
      title_(panel_.row().width(fill()).padding({0, 8, 0, 11}).align(Align::Center).reverse()),
      find_(views, title_, "Find me"),
      list_(views, panel_, *this, {.count = rows, .row_size = 26, .sticky_headers = true, .shift = {0.3F}}) {
    art.heading(title_, "Arena", 15).width(fill());
    build(ui_, find_).name("Find me").min_height(24).padding({0, 8, 0, 8});
    build(ui_, list_).name("Ranks");
    list_.scroll_to_row(hero_, ScrollAlign::Center);
}

uint32_t Ranks::header_of(uint32_t row) const {
    return row - row % league_rows;
}

void Ranks::create(NodeId cell, uint32_t kind) {
    const Node row = build(ui_, cell).layout(Arrangement::Row).align(Align::Center).padding({0, 14, 0, 10}).gap(5);
    if (kind == 1) {
        art_.heading(row.color(rgb(0x34261C)), "", 13);
        return;
    }
    art_.figure(row, "", 12, muted).width(42).text_align(TextAlign::End);
    row.box().size(20, 20);
    art_.figure(row, "", 12);
}

void Ranks::bind(NodeId cell, uint32_t row) {
    const auto part = [&](uint32_t at) { return build(ui_, ui_.child(cell, at)); };
    if (kind_of(row) == 1) {
        part(0).text(fmt::format("League {}", row / league_rows + 1));
        return;
    }
    // Those whom the hero has passed keep their names, a row further down.
    const uint32_t player = row > hero_ ? row - 1 : row;
    const bool is_hero = row == hero_;
    build(ui_, cell).color(is_hero ? faded(gold, 46) : transparent);
    part(0).text(std::to_string(row - row / league_rows));
    part(1).image(art_[is_hero ? Icon::FlameSword : crests[player % crests.size()]]);
    part(2).text(is_hero ? "Wren" : names[player % names.size()]).text_color(is_hero ? gold : parchment);
}

void Ranks::receive(const Signal& signal) {
    if (signal.node == find_.node()) {
        list_.scroll_to_row(hero_, ScrollAlign::Center, Pace::Smooth);
    }
}

void Ranks::update(float seconds) {
    until_climb_ -= seconds;
    if (until_climb_ <= 0 && hero_ - 1 > header_of(hero_)) {
        until_climb_ = 4;
        list_.move(hero_, hero_ - 1);
        list_.refresh(--hero_, 2);
    }
}

} // namespace inventory
