#include "audit/open_file.hpp"
#include "convert/looks.hpp"
#include "gesso/scaler.hpp"
#include "report/words.hpp"
#include "unity/import/layout_components.hpp"
#include "unity/import/roots.hpp"

#include <fmt/core.h>

namespace gesso::converter {
namespace {

using namespace gesso::convert;

constexpr size_t least_sizes = 3;
constexpr Vec2 common_sizes[] = {{1920, 1080}, {1280, 800}, {1080, 1920}};
constexpr float tolerance = 0.1F;

std::vector<Vec2> sizes_to_try(Vec2 first, std::span<const Vec2> others) {
    std::vector<Vec2> sizes{first};
    sizes.insert(sizes.end(), others.begin(), others.end());
    for (const Vec2 size : common_sizes) {
        if (sizes.size() < least_sizes && std::ranges::count(sizes, size) == 0) {
            sizes.push_back(size);
        }
    }
    return sizes;
}

/// Of the first root that is converted.
Scaler scaler_of(const unity::Screen& screen) {
    const unity::Root* root = nullptr;
    for (uint32_t object = 0; object < screen.hierarchy().objects.size() && root == nullptr; ++object) {
        root = screen.is_chosen(object) ? screen.roots().above(object) : nullptr;
    }
    if (root == nullptr || !root->fills_screen()) {
        return {};
    }
    const unity::Component* component = screen.roles().find(root->object, unity::Script::CanvasScaler);
    const ugui::CanvasScaler saved =
        component != nullptr ? unity::read_scaler(component->fields) : ugui::CanvasScaler();
    if (saved.mode != ugui::ScaleMode::ScaleWithScreenSize) {
        return {.factor = root->scale.factor};
    }
    return {.reference = {std::max(saved.reference_resolution.x, 0.0F), std::max(saved.reference_resolution.y, 0.0F)},
            .match = static_cast<Scaler::Match>(saved.match),
            .match_height = std::clamp(saved.match_height, 0.0F, 1.0F)};
}

/// Children come first, since whether a parent can hug depends on them. Returns the document's root.
uint32_t state_layout(Drafts& drafts, const Looks& looks, Losses& losses) {
    for (auto index = static_cast<uint32_t>(drafts.size()); index-- > 1;) {
        Draft& draft = drafts[index];
        const Vec2 content = looks.content_of(draft.object);
        for (Sample& sample : draft.samples) {
            sample.hugged = content;
        }
        if (std::isnan(content.x) && (draft.fits_content[0] || draft.fits_content[1] || drafts[draft.parent].group)) {
            losses.add("text in a group or fitter has the size that Unity gives it; \"hug\" would measure it anew",
                       draft.object);
        }
        const std::optional<std::vector<uint32_t>> loose = draft.group ? arrange_group(drafts, index) : std::nullopt;
        if (draft.group && !loose) {
            losses.add("a layout group shares out room as no row, column or grid does, so its children are anchored",
                       draft.object);
        }
        anchor_children(drafts, index, loose ? *loose : draft.children, loose.has_value());
        for (Sample& sample : draft.samples) {
            sample.hugged = loose || draft.children.empty() ? sample.hugged : Vec2{unset, unset};
        }
    }
    if (drafts[0].children.size() == 1 && size_root(drafts[1])) {
        return 1;
    }
    drafts[0].style = {.width = fill(), .height = fill()};
    anchor_children(drafts, 0, drafts[0].children, false);
    return 0;
}

std::vector<NodeId> build(const Drafts& drafts, uint32_t root, const audit::Screen& screen, Looks& looks, Ui& ui) {
    std::vector<NodeId> nodes(drafts.size());
    for (size_t index = root; index < drafts.size(); ++index) {
        const Draft& draft = drafts[index];
        const NodeId node = nodes[index] = index == root ? ui.root() : ui.add(nodes[draft.parent]);
        Style style = draft.style;
        style.placement = draft.is_off && index != root ? Placement::Collapsed : style.placement;
        ui.set_style(node, style);
        ui.set_columns(node, draft.columns);
        ui.set_rows(node, draft.rows);
        ui.set_name(node, index != 0 ? unity::valid_utf8(screen.name(draft.object)) : "Screen");
        if (index != 0) {
            looks.give(draft, ui, node);
        }
    }
    return nodes;
}

void compare(const Drafts& drafts, uint32_t root, std::span<const NodeId> nodes, Ui& ui, size_t index, Trial& trial,
             Losses& losses) {
    ui.set_viewport(drafts[0].samples[index].room);
    ui.solve();
    const auto lose = [&](const char* cause, const Draft& draft) {
        losses.add(fmt::format("at {} {}", report::size_of(trial.screen), cause), draft.object);
    };
    std::vector<bool> is_sound(drafts.size(), true); // It and all above it are where they should be.
    for (size_t at = 1; at < drafts.size(); ++at) {
        const Draft& draft = drafts[at];
        const Sample& sample = draft.samples[index];
        const Rect& wanted = sample.rect;
        const Rect rect = ui.rect(nodes[at]);
        const auto agrees = [](Vec2 a, Vec2 b) { return is_near(a.x, b.x, tolerance) && is_near(a.y, b.y, tolerance); };
        const Vec2 size{std::max(wanted.width, 0.0F), std::max(wanted.height, 0.0F)};
        const bool is_same = (at == root || agrees(wanted.position(), rect.position())) && agrees(size, rect.size());
        const bool comes_or_goes = sample.is_shown != draft.samples[0].is_shown;
        const bool is_negative = !agrees(size, wanted.size());
        is_sound[at] = is_sound[draft.parent] && !comes_or_goes && (is_same || !sample.is_shown);
        trial.nodes += sample.is_shown ? 1 : 0;
        trial.matching += sample.is_shown && is_sound[at] && !is_negative ? 1 : 0;
        if (is_sound[draft.parent] && !is_sound[at]) {
            lose(comes_or_goes ? "a scroll bar comes or goes" : "a rectangle differs", draft);
        } else if (is_sound[at] && sample.is_shown && is_negative) {
            lose("a negative size becomes 0", draft);
        }
    }
}

} // namespace

Result<Conversion> convert(const checker::Host& host, const std::string& file, const std::string& folder,
                           const checker::Options& options, std::span<const Vec2> other_sizes) {
    Conversion conversion;
    std::vector<std::unique_ptr<audit::OpenFile>> files;
    std::vector<unity::Screen*> screens;
    std::vector<Vec2> viewports;
    checker::Options sized = options;
    for (const Vec2 size : sizes_to_try(options.screen, other_sizes)) {
        sized.screen = size;
        Result<std::unique_ptr<audit::OpenFile>> opened = audit::open_file(host, file, sized);
        if (!opened) {
            return opened.error();
        }
        unity::Screen* screen = files.emplace_back(std::move(*opened))->screen->as_unity();
        if (screen == nullptr) {
            return Error{file, 0, "this is a document already; name a .prefab or a .unity scene"};
        }
        const float scale = scaler_of(*screens.emplace_back(screen)).scale_for(size);
        viewports.push_back({size.x / scale, size.y / scale});
        conversion.trials.push_back({size, scale});
    }
    Drafts drafts = sample_screens(screens, viewports);
    if (drafts.size() == 1) {
        return Error{file, 0, "this holds no UI to convert"};
    }

    const audit::Screen& screen = *files.front()->screen;
    Losses losses([&](uint32_t object) { return screen.path(object); });
    Looks looks(*screens.front(), host.files.absolute(folder), losses);
    const uint32_t root = state_layout(drafts, looks, losses);
    Ui ui;
    const std::vector<NodeId> nodes = build(drafts, root, screen, looks, ui);
    Result<std::string> document = write_document(ui, ui.root(), {}, &looks);
    if (!document) {
        return Error{file, 0, document.error().message};
    }

    Losses differences([&](uint32_t object) { return screen.path(object); });
    for (size_t index = 0; index < conversion.trials.size(); ++index) {
        compare(drafts, root, nodes, ui, index, conversion.trials[index], differences);
    }
    conversion.file = files.front()->name;
    conversion.document = with_scaler(std::move(*document), scaler_of(*screens.front()));
    conversion.unexpressed = std::move(differences.items);
    std::ranges::move(losses.items, std::back_inserter(conversion.unexpressed));
    std::ranges::move(screen.unknown(), std::back_inserter(conversion.unexpressed));
    return conversion;
}

} // namespace gesso::converter
