#pragma once

#include "art.hpp"

namespace inventory {

struct Rarity {
    std::string_view name;
    Color color;
};

inline constexpr Rarity common{"Common", rgb(0x9C9CAC)};
inline constexpr Rarity fine{"Fine", rgb(0x62CC72)};
inline constexpr Rarity rare{"Rare", rgb(0x54A4FF)};
inline constexpr Rarity epic{"Epic", rgb(0xBC78FF)};
inline constexpr Rarity legendary{"Legendary", rgb(0xFFA23C)};

/// Those before Supply are worn, one of each.
enum class Kind : uint8_t { Weapon, Shield, Head, Chest, Hands, Feet, Ring, Neck, Supply, Treasure };
inline constexpr size_t worn_kinds = static_cast<size_t>(Kind::Supply);
inline constexpr std::array kind_names{"weapon", "shield", "helm",   "armour", "gloves",
                                       "boots",  "ring",   "amulet", "supply", "treasure"};

struct Item {
    std::string_view name;
    Icon icon;
    Kind kind;
    Rarity rarity;
    int attack;
    int defence;
    int price;
    int count;
    std::string_view lore;
};

// clang-format off
inline constexpr Item starting_items[] = {
    {"Emberbrand", Icon::FlameSword, Kind::Weapon, legendary, 148, 12, 4200, 1,
     "Drawn from the last forge of Karn while the city burned around it. It has not cooled since."},
    {"Twinmoon Axe", Icon::Axe, Kind::Weapon, epic, 121, 0, 1850, 1, "One edge for each moon, and neither forgives."},
    {"Minor Tonic", Icon::RedPotion, Kind::Supply, common, 0, 0, 12, 14, "Tastes of cherries and rust."},
    {"Aegis of Dawn", Icon::Shield, Kind::Shield, rare, 0, 64, 940, 1, "It has seen more mornings than its owners."},
    {"Heart Ruby", Icon::Ruby, Kind::Treasure, epic, 0, 0, 1500, 2, "Warm, and now and then it beats."},
    {"Moonwater", Icon::BluePotion, Kind::Supply, fine, 0, 0, 40, 8, "Bottled at midnight, from a very still pond."},
    {"Yew Longbow", Icon::Bow, Kind::Weapon, fine, 74, 0, 310, 1, "Grown in a churchyard, and eager to fill it."},
    {"Codex of Ash", Icon::Tome, Kind::Treasure, epic, 0, 0, 2100, 1, "The eye on the cover reads along with you."},
    {"Raider's Helm", Icon::Helm, Kind::Head, rare, 6, 38, 620, 1, "The horns are mostly for the songs."},
    {"Roast Fowl", Icon::Roast, Kind::Supply, common, 0, 0, 6, 5, "Still good. Probably."},
    {"Duskcaller", Icon::Staff, Kind::Weapon, epic, 112, 18, 1990, 1, "Shadows lean towards it."},
    {"Recall Scroll", Icon::Scroll, Kind::Supply, fine, 0, 0, 75, 3, "Takes you home, or to where it used to be."},
    {"Adder's Tooth", Icon::Dagger, Kind::Weapon, rare, 88, 0, 780, 1, "Do not use it to cut bread."},
    {"Crypt Key", Icon::Key, Kind::Treasure, legendary, 0, 0, 900, 1, "The lock was on the inside."},
    {"Kingsleaf", Icon::Herb, Kind::Supply, common, 0, 0, 3, 27, "A weed, until you need it."},
    {"Warden's Plate", Icon::Cuirass, Kind::Chest, epic, 0, 96, 2400, 1, "Every dent is on the front."},
    {"Tide Sapphire", Icon::Sapphire, Kind::Treasure, rare, 0, 0, 650, 4, "Hold it to your ear."},
    {"Trail Boots", Icon::Boots, Kind::Feet, fine, 0, 17, 120, 1, "Resoled in three kingdoms."},
    {"Troll Draught", Icon::GreenPotion, Kind::Supply, rare, 0, 0, 160, 2, "Whatever you lost will grow back."},
    {"Oath Ring", Icon::Ring, Kind::Ring, legendary, 24, 24, 3600, 1, "It tightens when you lie."},
    {"Knight's Sword", Icon::Sword, Kind::Weapon, rare, 96, 4, 860, 1, "Plain, straight and kept sharp."},
    {"Grove Charm", Icon::Amulet, Kind::Neck, fine, 9, 11, 280, 1, "Birds trust whoever wears it."},
    {"Steel Grips", Icon::Gauntlet, Kind::Hands, common, 5, 21, 95, 1, "Poor for picking locks, good for doors."},
    {"Old Crowns", Icon::Coin, Kind::Treasure, common, 0, 0, 9, 63, "Nobody remembers the face."},
};
// clang-format on

} // namespace inventory
