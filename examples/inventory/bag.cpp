#include "bag.hpp"

#include <fmt/core.h>

namespace inventory {
namespace {

constexpr uint32_t capacity = 6000;
constexpr std::string_view orders[] = {"Newest", "By value", "By name"};
constexpr size_t no_item = SIZE_MAX;

struct Tab {
    std::string_view name;
    Kind first, last;
};
constexpr Tab tabs[] = {{"All", Kind::Weapon, Kind::Treasure},
                        {"Arms", Kind::Weapon, Kind::Shield},
                        {"Gear", Kind::Head, Kind::Neck},
                        {"Goods", Kind::Supply, Kind::Treasure}};

Color darkened(Color color, float share) {
    const auto channel = [&](uint8_t value, int floor) { return static_cast<uint8_t>(floor + value * share); };
    return {channel(color.r, 14), channel(color.g, 12), channel(color.b, 22), 255};
}

Node well(Node node) {
    return node.color(faded(ink, 130)).border(1, faded(line, 160)).radius(6);
}

} // namespace

Bag::Bag(Views& views, const Art& art, Node parent) : views_(views), ui_(views.ui()), art_(art) {
    // The last item of each kind is worn.
    for (size_t item = 0; item < items_.size(); ++item) {
        if (items_[item].kind < Kind::Supply) {
            worn_[static_cast<size_t>(items_[item].kind)] = item;
        }
    }

    const Node room = parent.column().size(fill(), fill()).center();
    const Node window = panel(room.column("Inventory")).size(fill(), fill()).max_width(1000).max_height(640);
    window_ = window.border(2, bronze).radius(12).padding({8, 14, 14, 14}).gap(8);
    const Node title = window.row().size(fill(), 36).center().gap(10);
    title.icon(art[Icon::Glow]).absolute().top(-6).left(0).right(0).size(fill(), 50).image_color(faded(gold, 36));
    title.icon(art[Icon::Flourish]).size(36, 36).image_color(bronze);
    art.heading(title, "I N V E N T O R Y", 21);
    title.icon(art[Icon::Flourish]).size(36, 36).image_color(bronze);
    const Node close = well(title.box("Close")).absolute().right(0).top(5).size(26, 26).center().hit_area();
    art.figure(close, "×", 18, muted);
    close_ = close;

    const Node columns = window.row().size(fill(), fill()).gap(12);
    add_worn(columns);
    add_grid(columns);
    add_card(columns);
    refresh();
}

void Bag::create(NodeId cell, uint32_t /*kind*/) {
    slots_.push_back(fill_slot(at(cell)));
    views_.input().set_focusable(cell, true);
}

void Bag::bind(NodeId cell, uint32_t row) {
    show(*std::ranges::find(slots_, cell, [](const Slot& slot) { return slot.frame.id(); }),
         row < listed_.size() ? listed_[row] : no_item);
}

Bag::Slot Bag::fill_slot(Node frame) const {
    frame.radius(7).hit_area();
    return {frame, cover(frame, 1).image(art_[Icon::Glow]), cover(frame, 5),
            art_.figure(frame, "", 13).absolute().right(5).bottom(3)};
}

void Bag::add_worn(Node parent) {
    const Node column = well(parent.column()).size(150, fill()).padding(12).gap(8).align(Align::Center);
    art_.heading(column, "Equipped", 16, parchment);
    const Node grid = column.grid("1fr 1fr").width(fill()).gap(8);
    for (size_t kind = 0; kind < worn_kinds; ++kind) {
        worn_slots_.push_back(fill_slot(grid.box().size(fill(), aspect(1))));
    }
    const Node rating = column.column().size(fill(), fill()).center();
    cover(rating).image(art_[Icon::Glow]).image_color(faded(gold, 40));
    power_ = art_.heading(rating, "", 34);
    art_.body(rating, "Power", 13);
    art_.divider(column);
    attack_ = art_.entry(column, "Attack", "", rgb(0xFF9C7C)).name("Attack");
    defence_ = art_.entry(column, "Defence", "", rgb(0x8CC4FF));
    art_.entry(column, "Critical", "18%");
    art_.entry(column, "Haste", "7%");
}

void Bag::add_grid(Node parent) {
    const Node column = parent.column().size(fill(), fill()).gap(8);
    const Node bar = column.row().width(fill()).gap(6);
    for (const Tab& tab : tabs) {
        tabs_.push_back(art_.heading(bar, tab.name, 15)
                            .name(tab.name)
                            .size(fill(), 30)
                            .radius(6)
                            .hit_area()
                            .text_align(TextAlign::Center, VerticalAlign::Middle));
    }

    const Style style{.width = fill(), .height = fill(), .padding = {3, 12, 3, 2}, .gap = 6};
    grid_ =
        std::make_unique<GridView>(views_, column, static_cast<ListSource&>(*this),
                                   ListDef{.style = style, .count = capacity}, Columns{.min_width = 58, .aspect = 1});
    at(*grid_).name("Grid").clip({.softness = {0, 6}});

    const Node footer = well(column.row()).size(fill(), 32).padding({0, 3, 0, 8}).gap(6).align(Align::Center);
    footer.icon(art_[Icon::Coin]).size(22, 22);
    purse_label_ = art_.figure(footer, "", 15, gold).name("Purse");
    footer.spacer();
    load_label_ = art_.body(footer, "", 13);
    order_ = std::make_unique<Dropdown>(views_, footer, DropdownDef{.options = orders});
    at(*order_).name("Order").size(104, 26);
}

void Bag::add_card(Node parent) {
    const Node card = well(parent.column()).size(216, fill()).padding(14).gap(7).align(Align::Center);
    const Node stage = card.box().size(fill(), fill()).max_height(170).center();
    card_.glow = cover(stage, -14).image(art_[Icon::Glow]);
    card_.icon = stage.box().size(120, 120);
    card_.name = art_.heading(card, "", 22).name("Chosen");
    card_.kind = art_.body(card, "", 13);
    art_.divider(card);
    card_.attack = art_.entry(card, "Attack", "");
    card_.defence = art_.entry(card, "Defence", "");
    card_.price = art_.entry(card, "Value", "", gold);
    art_.divider(card);
    card_.lore = art_.body(card, "", 13, rgb(0xB8A888)).width(fill()).text_align(TextAlign::Center);
    const Node foot = card.column().size(fill(), fill(0.01F)).min_height(40).justify(Justify::End);
    const Node button =
        foot.box("Act").size(fill(), 36).gradient(rgb(0xC8903C), rgb(0x80501C)).border(1, gold).radius(6);
    card_.button = button.center().hit_area();
    card_.action = art_.heading(button, "", 17, rgb(0xFFF6E0));
}

void Bag::show(const Slot& slot, size_t item) const {
    const bool is_full = item < items_.size();
    for (const Node part : {slot.glow, slot.icon, slot.count}) {
        part.visible(is_full);
    }
    if (!is_full) {
        slot.frame.gradient(faded(ink, 170), faded(ink, 110)).border(1, faded(line, 170));
        return;
    }
    const Item& shown = items_[item];
    const Color color = shown.rarity.color;
    slot.frame.gradient(darkened(color, 0.08F), darkened(color, 0.26F));
    slot.frame.border(item == chosen_ ? 2.5F : 1, item == chosen_ ? rgb(0xFFF0C0) : darkened(color, 0.66F));
    slot.glow.image_color(faded(color, 110));
    slot.icon.image(art_[shown.icon]);
    slot.count.text(shown.count > 1 ? std::to_string(shown.count) : "");
}

void Bag::show_card() const {
    const Item& item = items_[chosen_];
    const auto kind = static_cast<size_t>(item.kind);
    at(card_.glow).image_color(faded(item.rarity.color, 150));
    at(card_.icon).image(art_[item.icon]);
    at(card_.name).text(item.name).text_color(item.rarity.color);
    at(card_.kind).text(fmt::format("{} {}", item.rarity.name, kind_names[kind]));
    for (const auto& [label, stat] : {std::pair{card_.attack, &Item::attack}, {card_.defence, &Item::defence}}) {
        const int gain = kind < worn_kinds ? item.*stat - items_[worn_[kind]].*stat : 0;
        at(label).text(gain != 0 ? fmt::format("{}  ({:+})", item.*stat, gain) : std::to_string(item.*stat));
        at(label).text_color(gain > 0 ? fine.color : gain < 0 ? rgb(0xFF7870) : parchment);
    }
    at(card_.price).text(std::to_string(item.price));
    at(card_.lore).text(item.lore);
    at(card_.action).text(is_worn(chosen_) ? "Equipped" : kind < worn_kinds ? "Equip" : "Sell one");
    at(card_.button).opacity(is_worn(chosen_) || item.count == 0 ? 0.4F : 1);
}

void Bag::refresh() {
    listed_.clear();
    for (size_t item = 0; item < items_.size(); ++item) {
        if (items_[item].count > 0 && items_[item].kind >= tabs[tab_].first && items_[item].kind <= tabs[tab_].last) {
            listed_.push_back(item);
        }
    }
    if (order_->selected() == 1) {
        std::ranges::sort(listed_, {}, [&](size_t item) { return std::pair(-items_[item].price, item); });
    } else if (order_->selected() == 2) {
        std::ranges::sort(listed_, {}, [&](size_t item) { return items_[item].name; });
    }
    grid_->refresh();
    for (size_t tab = 0; tab < tabs_.size(); ++tab) {
        const bool open = tab == tab_;
        at(tabs_[tab]).gradient(rgb(open ? 0x5C4426 : 0x262136), rgb(open ? 0x34261C : 0x181424));
        at(tabs_[tab]).border(1, open ? gold : line).text_color(open ? gold : muted);
    }
    int attack = 40;
    int defence = 25;
    for (size_t kind = 0; kind < worn_kinds; ++kind) {
        show(worn_slots_[kind], worn_[kind]);
        attack += items_[worn_[kind]].attack;
        defence += items_[worn_[kind]].defence;
    }
    at(power_).text(std::to_string(attack + defence));
    at(attack_).text(std::to_string(attack));
    at(defence_).text(std::to_string(defence));
    at(purse_label_).text(fmt::format("{},{:03}", purse_ / 1000, purse_ % 1000));
    at(load_label_).text(fmt::format("{} of {} slots", std::ranges::count_if(items_, &Item::count), capacity));
    show_card();
}

bool Bag::is_worn(size_t item) const {
    return std::ranges::count(worn_, item) != 0;
}

void Bag::act() {
    Item& item = items_[chosen_];
    if (item.kind < Kind::Supply) {
        worn_[static_cast<size_t>(item.kind)] = chosen_;
    } else if (item.count > 0) {
        --item.count;
        purse_ += item.price;
    }
}

void Bag::click(NodeId node) {
    const size_t kind =
        std::ranges::find(worn_slots_, node, [](const Slot& slot) { return slot.frame.id(); }) - worn_slots_.begin();
    if (node == close_) {
        toggle();
    } else if (node == card_.button) {
        act();
    } else if (const auto tab = std::ranges::find(tabs_, node); tab != tabs_.end()) {
        tab_ = tab - tabs_.begin();
        grid_->scroll_to_row(0);
    } else if (const size_t slot = grid_->row_of(node); slot < listed_.size()) {
        chosen_ = listed_[slot];
    } else if (kind < worn_kinds) {
        chosen_ = worn_[kind];
    }
    refresh();
}

void Bag::receive(const Signal& signal) {
    if (signal.node == order_->node()) {
        refresh();
    }
}

void Bag::toggle() {
    is_open_ = !is_open_;
    views_.input().set_inert(window_, !is_open_);
    views_.transitions().set_opacity(window_, is_open_ ? 1 : 0);
    views_.transitions().set_scale(window_, is_open_ ? Vec2{1, 1} : Vec2{0.96F, 0.96F});
}

} // namespace inventory
