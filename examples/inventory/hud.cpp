#include "hud.hpp"

#include <fmt/core.h>

#include <cmath>

namespace inventory {
namespace {

/// Returns the inside of a framed disc, which masks its children.
Node medallion(Node frame, float size, Color inside) {
    frame.size(size, size).radius(size / 2).gradient(gold, rgb(0x6C4A20)).border(1.5F, ink);
    return cover(frame, 4.5F).radius(size / 2).color(inside).mask();
}

} // namespace

Hud::Hud(const Art& art, Node left, Node middle, Node right) : art_(art) {
    add_hero(left);
    add_spells(middle);
    add_map(right);
    add_quests(right);
}

Hud::Bar Hud::add_bar(Node parent, Color light, Color dark, float value, float most) const {
    const Node frame = parent.box().size(fill(), 17).padding(2).color(faded(ink, 220)).border(1, bronze).radius(5);
    const Node level = frame.box().height(fill()).gradient(light, dark).radius(3);
    const Node label = art_.figure(frame, "", 11).absolute().left(0).top(0).size(percent(100), percent(100));
    return {level, label.text_align(TextAlign::Center, VerticalAlign::Middle), value, most};
}

void Hud::add_hero(Node parent) {
    const Node hero = parent.row().width(fill()).gap(8).align(Align::Center);
    const Node portrait = hero.box();
    cover(medallion(portrait, 72, rgb(0x2C3C64))).image(art_[Icon::Portrait]);
    const Node badge =
        portrait.box().absolute().right(-3).bottom(-3).size(25, 25).radius(13).color(ink).border(1.5F, gold);
    art_.figure(badge.center(), "27", 12, gold);

    const Node column = hero.column().width(fill()).gap(4);
    art_.heading(column, "Wren Ashdown", 17, parchment);
    bars_ = {add_bar(column, rgb(0xF46458), rgb(0x9C1C2C), 742, 960),
             add_bar(column, rgb(0x5CB4FF), rgb(0x2444B4), 215, 340)};

    const Node blessings = parent.row().gap(5).margin({0, 0, 0, 80});
    for (const Icon icon : {Icon::Shield, Icon::Herb, Icon::Lightning}) {
        cover(panel(blessings.box()).size(28, 28).radius(5), 3).image(art_[icon]);
    }
}

void Hud::add_map(Node parent) {
    const Node frame = parent.box();
    const Node disc = medallion(frame, 156, ink).center();
    land_ = disc.icon(art_.map).size(256, 256);
    cover(disc).radius(78).border(4, faded(ink, 90));
    arrow_ = cover(frame).center().icon(art_[Icon::Arrow]).size(20, 20);
    const Node north = frame.box().absolute().left(67).top(-7).size(22, 22).radius(11).color(ink).border(1.5F, gold);
    art_.heading(north.center(), "N", 13);
    art_.heading(parent, "Vale of Cinders", 17);
}

void Hud::add_quests(Node parent) const {
    const Node quests = panel(parent.column()).width(fill()).padding(12).gap(6);
    const auto step = [&](std::string_view text, bool done) {
        const Node row = quests.row().width(fill()).gap(8).align(Align::Center);
        row.box()
            .size(7, 7)
            .rotation(45)
            .color(done ? rgb(0x62CC72) : transparent)
            .border(1, done ? rgb(0x62CC72) : muted);
        art_.body(row, text, 13, done ? muted : parchment).width(fill());
    };
    art_.heading(quests, "The Last Forge", 15);
    step("Find the crypt key", true);
    step("Climb to Karn Keep", false);
    art_.divider(quests);
    art_.heading(quests, "A Bitter Remedy", 15);
    step("Gather kingsleaf", true);
    step("Return to Old Maud", false);
}

void Hud::add_spells(Node parent) {
    const Node dock = panel(parent.column()).padding(8).gap(7).radius(10);
    const Node row = dock.row().gap(6);
    const std::tuple<Icon, uint32_t, float, float> spells[] = {
        {Icon::Sword, 0x46506C, 1, 0},     {Icon::Fire, 0x842C18, 6, 0},    {Icon::Frost, 0x1C548C, 9, 6.5F},
        {Icon::Lightning, 0x50308C, 4, 0}, {Icon::Shield, 0x24605C, 20, 8}, {Icon::RedPotion, 0x64243C, 12, 0}};
    for (const auto& [icon, color, cooldown, left] : spells) {
        const Node frame =
            row.box().size(54, 54).gradient(rgb(0x14101E), rgb(color)).border(1.5F, bronze).radius(7).hit_area();
        cover(frame, 5).image(art_[icon]);
        const Node shade =
            cover(frame, 2).image(Image{.sprite = {.size = {1, 1}}, .color = faded(ink, 185), .fill_clockwise = false});
        const Node timer = art_.figure(cover(frame).center(), "", 20);
        art_.figure(frame, std::to_string(spells_.size() + 1), 11, gold).absolute().left(5).top(3);
        spells_.push_back({frame, shade, timer, cooldown, left});
    }
    const Node experience = dock.box().size(fill(), 6).radius(3).color(ink);
    experience.box().size(percent(64), fill()).radius(3).gradient(rgb(0xD8A4FF), rgb(0x7840D0));
}

void Hud::cast(size_t spell) {
    constexpr float cost = 45;
    if (spell < spells_.size() && spells_[spell].left == 0 && bars_[1].value >= cost) {
        spells_[spell].left = spells_[spell].cooldown;
        bars_[1].value -= cost;
    }
}

void Hud::click(NodeId node) {
    cast(std::ranges::find(spells_, node, [](const Spell& spell) { return spell.frame.id(); }) - spells_.begin());
}

void Hud::update(float seconds) {
    for (Bar& bar : bars_) {
        bar.value = std::min(bar.most, bar.value + 6 * seconds);
        bar.level.width(percent(100 * bar.value / bar.most));
        bar.label.text(fmt::format("{:.0f} / {:.0f}", bar.value, bar.most));
    }
    for (Spell& spell : spells_) {
        spell.left = std::max(0.F, spell.left - seconds);
        spell.shade.filled(spell.left / spell.cooldown, FillMethod::Radial360, 2);
        spell.timer.text(spell.left > 0 ? fmt::format("{:.0f}", std::ceil(spell.left)) : "");
    }
    // The hero walks in a circle.
    clock_ += seconds;
    const float angle = clock_ * 0.15F + 4;
    land_->offset(Vec2{std::cos(angle), std::sin(angle)} * -22);
    arrow_->rotation(angle * 57.3F + 180);
}

} // namespace inventory
