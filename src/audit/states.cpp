#include "audit/states.hpp"

#include "audit/panels.hpp"
#include "audit/rule_options.hpp"
#include "raster/overdraw.hpp"

#include <fmt/core.h>

namespace gesso::audit {
namespace {

batch::Policy batch_policy(checker::Policy policy) {
    return policy == checker::Policy::None   ? batch::Policy::None
           : policy == checker::Policy::Ugui ? batch::Policy::Ugui
                                             : batch::Policy::Fewest;
}

} // namespace

States::States(Screen& screen, const checker::Options& options)
    : screen_(&screen), size_(options.screen),
      policy_(options.policy == checker::Policy::ByFile ? screen.default_policy() : options.policy),
      batching_{.policy = batch_policy(policy_), .textures = options.textures, .effort = 16} {}

Result<States> States::open(Screen& screen, const checker::Options& options) {
    States states(screen, options);
    std::vector<uint32_t> switched_on;
    for (const std::string& path : options.activate) {
        const Result<std::vector<uint32_t>> found = screen.find(path);
        if (!found) {
            return found.error();
        }
        switched_on.insert(switched_on.end(), found->begin(), found->end());
        if (found->empty()) {
            states.unmatched_.emplace_back(path);
        }
    }
    if (!options.root.empty()) {
        const Result<std::vector<uint32_t>> found = screen.find(options.root);
        if (!found) {
            return found.error();
        }
        if (found->empty()) {
            states.unmatched_.emplace_back(options.root);
            states.has_root_ = false;
            return states;
        }
        states.root_ = switched_on.emplace_back(found->front());
        if (found->size() > 1) {
            states.unknown_.push_back({fmt::format("{} objects have the root's path and the first is shown; add [2] to "
                                                   "the path for the second",
                                                   found->size()),
                                       screen.path(states.root_)});
        }
    }
    screen.open(options.screen, states.root_);
    for (const uint32_t object : switched_on) {
        states.activate(object);
    }
    return states;
}

std::vector<std::pair<uint32_t, Switches>> States::activate(uint32_t object) {
    std::vector<std::pair<uint32_t, Switches>> were_off;
    for (; object != no_object; object = screen_->objects[object].parent) {
        if (const Switches switches = screen_->switches(object); switches.hide()) {
            screen_->set_switches(object, {});
            were_off.emplace_back(object, switches);
        }
    }
    return were_off;
}

std::vector<uint32_t> States::panels(uint32_t least_graphics) const {
    const std::vector<Outline::Object>& objects = screen_->objects;
    const uint32_t first = root_ != no_object ? root_ : 0;
    const auto end = static_cast<uint32_t>(root_ != no_object ? objects[root_].subtree_end : objects.size());
    const auto is_off = [&](uint32_t object) { return screen_->switches(object).hide(); };
    const auto has_graphic = [&](uint32_t object) { return screen_->has_graphic(object); };
    std::vector<uint32_t> found;
    for (const HiddenPanel& panel : find_panels(objects, least_graphics, is_off, has_graphic)) {
        if (panel.object >= first && panel.object < end) {
            found.push_back(panel.object);
        }
    }
    return found;
}

checker::Cost States::price() {
    list_ = &screen_->draw(batching_);
    if (watcher_) {
        watcher_(*list_);
    }
    const canvas::Report& report = screen_->report();
    const auto draws = static_cast<uint32_t>(report.batches.size());
    const batch::Spread spread = draws > 1 ? screen_->spread() : batch::Spread{draws, draws};
    hangs_on_plane_ |=
        std::ranges::count(report.batches, batch::Break::NotCoplanarWithCanvas, &canvas::BatchReport::reason) != 0;
    hangs_on_rounding_ |= spread.hangs_on_rounding;
    const double overdraw = raster::count_overdraw(*list_, static_cast<int>(size_.x), static_cast<int>(size_.y)).ratio;
    return {draws, spread.least, spread.greatest, report.elements, report.vertices, static_cast<float>(overdraw)};
}

void States::while_active(uint32_t object, const std::function<void()>& visit) {
    const auto were_off = activate(object);
    visit();
    for (const auto& [switched, switches] : were_off) {
        screen_->set_switches(switched, switches);
    }
}

checker::Cost States::price_with(uint32_t object) {
    checker::Cost cost;
    while_active(object, [&] { cost = price(); });
    return cost;
}

std::vector<checker::Unknown> States::unknown() const {
    std::vector<checker::Unknown> all = screen_->unknown();
    all.insert(all.end(), unknown_.begin(), unknown_.end());
    if (hangs_on_plane_) {
        all.push_back({"the count includes breaks for elements off the canvas's plane, and accounts of those differ"});
    }
    if (hangs_on_rounding_) {
        all.push_back({"the count depends on whether edges less than 0.01 units apart overlap"});
    }
    return all;
}

std::optional<Error> find_fault(const checker::Options& options) {
    const auto fits = [](float side) { return side >= 1 && side <= checker::longest_screen_side; };
    if (!fits(options.screen.x) || !fits(options.screen.y)) {
        return Error{{}, 0, fmt::format("each side of the screen must be from 1 to {}", checker::longest_screen_side)};
    }
    if (options.textures < 1 || options.textures > batch::max_textures) {
        return Error{{}, 0, fmt::format("a draw has from 1 to {} textures", batch::max_textures)};
    }
    return find_fault(options.rules);
}

std::string no_such_object(std::string_view path) {
    return fmt::format("no object has the path `{}`; a path is names joined by `/`, as `gesso tree` lists them", path);
}

} // namespace gesso::audit
